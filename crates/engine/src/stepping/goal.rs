//! Where a run can be sent.

use super::Counters;

/// A step to go to, known by what is true there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Step(u64),
    /// The report of this solution, counted from 1.
    Solution(u64),
    /// This `place` or `reject`, counted from 1.
    Test(u64),
    /// The first `unplace` after step `after` that leaves fewer than `depth` queens.
    Unplace {
        after: u64,
        depth: usize,
    },
}

impl Goal {
    pub const END: Goal = Goal::Step(u64::MAX);

    /// Whether stepping on from a run with these counters is sure not to have missed this goal.
    pub fn can_start_from(self, counters: Counters) -> bool {
        match self {
            Goal::Step(step) | Goal::Unplace { after: step, .. } => counters.steps <= step,
            Goal::Solution(number) => counters.solutions < number,
            Goal::Test(number) => counters.tests < number,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Arrived,
    /// The run ended before the goal.
    Ended,
}
