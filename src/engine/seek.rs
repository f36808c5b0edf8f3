//! Going to any step of a search, a slice of work at a time.

use super::checkpoints::{Checkpoints, SPACING};
use super::{Goal, Outcome, Run};

/// Remembers enough about one search to move any of its runs quickly, in flat memory.
pub struct Seeker {
    checkpoints: Checkpoints,
}

impl Seeker {
    pub fn new(start: &Run) -> Seeker {
        Seeker { checkpoints: Checkpoints::new(start.clone()) }
    }

    /// The best place to set out from: `here`, or a checkpoint nearer to the goal.
    pub fn set_out(&self, here: &Run, goal: Goal) -> Run {
        let saved = self.checkpoints.before(goal);
        let here_is_better = goal.can_start_from(here) && here.steps() >= saved.steps();
        if here_is_better { here.clone() } else { saved.clone() }
    }

    /// Moves `run` towards `goal` for a few milliseconds at most. `None` means: call again.
    pub fn work(&mut self, run: &mut Run, goal: Goal) -> Option<Outcome> {
        self.replay(run, goal, SPACING)
    }

    /// Like [`Seeker::work`], but takes every step, and no more than `most`.
    pub fn replay(&mut self, run: &mut Run, goal: Goal, most: u64) -> Option<Outcome> {
        let outcome = run.advance(goal, most.min(SPACING));
        self.checkpoints.offer(run);
        outcome
    }

    /// Goes all the way, however long that takes.
    #[cfg(test)]
    pub fn seek(&mut self, run: &mut Run, goal: Goal) -> Outcome {
        *run = self.set_out(run, goal);
        loop {
            if let Some(outcome) = self.work(run, goal) {
                return outcome;
            }
        }
    }
}
