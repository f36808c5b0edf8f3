//! Where a run with a bug, or without some lines, first parts from the correct one.

use super::{Event, Run, Search};

/// Without a puzzle, every change that makes a difference shows within a few thousand steps.
pub const STEPS_COMPARED: u64 = 200_000;

/// The first step whose event, square or printed board differs, and what the correct run does there.
pub fn first_difference(search: &Search) -> Option<(u64, Event)> {
    let (mut wrong, mut right) = (Run::new(search), Run::new(&search.unchanged()));
    while right.steps() < STEPS_COMPARED {
        let (did, should) = (wrong.step()?, right.step()?);
        let is_same = (did.into_str(), did.square()) == (should.into_str(), should.square());
        if !is_same || (did == Event::Solution && wrong.pos() != right.pos()) {
            return Some((right.steps(), should));
        }
    }
    None
}
