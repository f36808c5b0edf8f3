//! Finds where a run with a bug, or with lines left out, first differs from the correct run.

use super::{Event, Run, Search};

/// The most steps to compare. Unless the board has blocked squares or fixed queens, a bug or a
/// left-out line that changes the run does so within a few thousand steps.
pub const MAX_STEPS_COMPARED: u64 = 200_000;

/// Returns the first step whose event, square or printed board differs from the correct run,
/// together with the correct run's event at that step.
pub fn first_difference(search: &Search) -> Option<(u64, Event)> {
    let mut changed = Run::new(search);
    let mut correct = Run::new(&search.without_bug_or_left_out_lines());
    while correct.steps() < MAX_STEPS_COMPARED {
        let actual = changed.step()?;
        let expected = correct.step()?;
        let is_same =
            (actual.into_str(), actual.square()) == (expected.into_str(), expected.square());
        if !is_same
            || (actual == Event::Solution
                && changed.choices_by_level() != correct.choices_by_level())
        {
            return Some((correct.steps(), expected));
        }
    }
    None
}
