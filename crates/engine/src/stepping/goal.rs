//! The targets that a run can seek to.

use super::Counters;

/// A step to seek to, identified by what happens at that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekGoal {
    Step(u64),
    /// The step that reports the solution with this number, counting from 1.
    Solution(u64),
    /// The step of the `place` or `reject` event with this number, counting from 1.
    Test(u64),
    /// The first `unplace` after step `after` that leaves fewer than `depth` queens.
    Unplace {
        after: u64,
        depth: usize,
    },
}

impl SeekGoal {
    pub const END: SeekGoal = SeekGoal::Step(u64::MAX);

    /// Returns whether a run with these counters has certainly not passed this goal yet.
    pub fn can_start_from(self, counters: Counters) -> bool {
        match self {
            SeekGoal::Step(step) | SeekGoal::Unplace { after: step, .. } => counters.steps <= step,
            SeekGoal::Solution(number) => counters.solutions < number,
            SeekGoal::Test(number) => counters.tests < number,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekOutcome {
    Arrived,
    /// The run ended before it reached the goal.
    Ended,
}
