//! Going to any step of a search, a slice of work at a time.

use super::checkpoints::{Checkpoints, SPACING};
use super::count::Sizer;
use super::{Goal, Outcome, Run, skip};

/// One slice of work is about this many nodes sized, or this many single steps between them.
const SLICE_NODES: u64 = 200_000;
const SLICE_STEPS: u64 = 2_000;

/// Remembers enough about one search to move any of its runs quickly, in flat memory.
pub struct Seeker {
    checkpoints: Checkpoints,
    sizer: Sizer,
    /// What the last slice of work was for.
    goal: Option<Goal>,
}

impl Seeker {
    pub fn new(start: &Run) -> Seeker {
        Seeker {
            checkpoints: Checkpoints::new(start.clone()),
            sizer: Sizer::new(start.search()),
            goal: None,
        }
    }

    /// The best place to set out from: `here`, or a checkpoint nearer to the goal.
    pub fn start_for(&self, here: &Run, goal: Goal) -> Run {
        let saved = self.checkpoints.before(goal);
        let here_is_better = goal.can_start_from(here.counters()) && here.steps() >= saved.steps();
        if here_is_better { here.clone() } else { saved.clone() }
    }

    /// Moves `run` towards `goal` for a few milliseconds at most. `None` means: call again.
    pub fn work(&mut self, run: &mut Run, goal: Goal) -> Option<Outcome> {
        // A near goal is reached sooner by stepping than by sizing, and the next solution is often near.
        let is_new = self.goal.replace(goal) != Some(goal);
        let may_be_near = match goal {
            Goal::Step(step) => step - run.steps() <= SPACING,
            _ => is_new,
        };
        if may_be_near || !skip::is_allowed(run) {
            return self.replay(run, goal, SPACING);
        }
        let enough = self.sizer.effort + SLICE_NODES;
        for _ in 0..SLICE_STEPS {
            let outcome = self.stride(run, goal);
            if outcome.is_some() || self.sizer.effort > enough {
                return outcome;
            }
        }
        None
    }

    /// Passes over the subtree just entered if the goal is not in it, or else takes one step.
    pub(super) fn stride(&mut self, run: &mut Run, goal: Goal) -> Option<Outcome> {
        if let Some(outcome) = run.advance(goal, 0) {
            return Some(outcome);
        }
        let below = skip::below(run, goal, &mut self.sizer);
        if below.is_some_and(|below| skip::over(run, &below, goal)) {
            self.checkpoints.offer(run);
            return run.advance(goal, 0);
        }
        run.advance(goal, 1)
    }

    /// Like [`Seeker::work`], but takes every step, and no more than `most`.
    pub fn replay(&mut self, run: &mut Run, goal: Goal, most: u64) -> Option<Outcome> {
        let outcome = run.advance(goal, most.min(SPACING));
        self.checkpoints.offer(run);
        outcome
    }

    /// Goes all the way, unless that uses up the `slices` of work that are left.
    pub fn seek_within(
        &mut self,
        run: &mut Run,
        goal: Goal,
        slices: &mut usize,
    ) -> Option<Outcome> {
        *run = self.start_for(run, goal);
        loop {
            *slices = slices.checked_sub(1)?;
            if let Some(outcome) = self.work(run, goal) {
                return Some(outcome);
            }
        }
    }

    pub fn seek(&mut self, run: &mut Run, goal: Goal) -> Outcome {
        self.seek_within(run, goal, &mut { usize::MAX }).unwrap()
    }
}
