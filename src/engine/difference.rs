//! Where a run with a bug first parts from the correct one.

use super::{Event, Run, Search};

/// Without a puzzle, every bug shows within a few thousand steps.
pub const STEPS_COMPARED: u64 = 200_000;

/// The first step whose event or square differs, and what the correct run does there.
pub fn first_difference(search: &Search) -> Option<(u64, Event)> {
    let (mut wrong, mut right) =
        (Run::new(search), Run::new(&Search { bug: None, ..search.clone() }));
    while right.steps() < STEPS_COMPARED {
        let (did, should) = (wrong.step()?, right.step()?);
        if (did.into_str(), did.square()) != (should.into_str(), should.square()) {
            return Some((right.steps(), should));
        }
    }
    None
}
