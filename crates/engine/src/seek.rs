//! Moves a run to any step of its search, one slice of work at a time.

use super::checkpoints::{Checkpoints, SPACING};
use super::count::SubtreeSizer;
use super::{Run, SeekGoal, SeekOutcome, skip};

/// Seeking is done in short slices of work. A slice ends when about `SLICE_NODES` nodes have been
/// counted to find the sizes of subtrees, or after `SLICE_STEPS` moves, each of which takes one
/// step or skips one subtree.
const SLICE_NODES: u64 = 200_000;
const SLICE_STEPS: u64 = 2_000;

/// Keeps checkpoints and subtree sizes for one search, so that any run of that search can be moved
/// quickly with bounded memory.
pub struct Seeker {
    checkpoints: Checkpoints,
    sizer: SubtreeSizer,
    /// The goal of the previous slice of work.
    goal: Option<SeekGoal>,
}

impl Seeker {
    pub fn new(start: &Run) -> Seeker {
        Seeker {
            checkpoints: Checkpoints::new(start.clone()),
            sizer: SubtreeSizer::new(start.search()),
            goal: None,
        }
    }

    /// Returns the best run to start seeking from: `current`, or a checkpoint that is nearer to the
    /// goal.
    pub fn best_starting_run(&self, current: &Run, goal: SeekGoal) -> Run {
        let saved = self.checkpoints.latest_before(goal);
        let current_is_better =
            goal.can_start_from(current.counters()) && current.steps() >= saved.steps();
        if current_is_better { current.clone() } else { saved.clone() }
    }

    /// Moves `run` towards `goal` for at most a few milliseconds. Returns `None` if the caller must
    /// call again.
    pub fn seek_one_slice(&mut self, run: &mut Run, goal: SeekGoal) -> Option<SeekOutcome> {
        // Stepping reaches a nearby goal sooner than counting subtrees does, and the next solution
        // is often nearby.
        let is_new = self.goal.replace(goal) != Some(goal);
        let may_be_near = match goal {
            SeekGoal::Step(step) => step - run.steps() <= SPACING,
            _ => is_new,
        };
        if may_be_near || !skip::can_skip_subtrees(run) {
            return self.step_towards_goal(run, goal, SPACING);
        }
        let effort_limit = self.sizer.effort + SLICE_NODES;
        for _ in 0..SLICE_STEPS {
            let outcome = self.skip_or_step(run, goal);
            if outcome.is_some() || self.sizer.effort > effort_limit {
                return outcome;
            }
        }
        None
    }

    /// Skips the subtree just entered if the goal is not inside it, and otherwise takes one step.
    pub(super) fn skip_or_step(&mut self, run: &mut Run, goal: SeekGoal) -> Option<SeekOutcome> {
        if let Some(outcome) = run.advance(goal, 0) {
            return Some(outcome);
        }
        if let Some(size) = skip::subtree_size(run, goal, &mut self.sizer)
            && skip::try_skip_subtree(run, &size, goal)
        {
            self.checkpoints.save_if_due(run);
            return run.advance(goal, 0);
        }
        run.advance(goal, 1)
    }

    /// Like [`Seeker::seek_one_slice`], but skips no subtrees and takes at most `max_steps` steps.
    pub fn step_towards_goal(
        &mut self,
        run: &mut Run,
        goal: SeekGoal,
        max_steps: u64,
    ) -> Option<SeekOutcome> {
        let outcome = run.advance(goal, max_steps.min(SPACING));
        self.checkpoints.save_if_due(run);
        outcome
    }

    /// Moves `run` all the way to `goal`. `slices` is the number of slices of work still allowed,
    /// and is reduced by each slice used. Returns `None` if it reaches 0 before the seek ends.
    pub fn seek_within_budget(
        &mut self,
        run: &mut Run,
        goal: SeekGoal,
        slices: &mut usize,
    ) -> Option<SeekOutcome> {
        *run = self.best_starting_run(run, goal);
        loop {
            *slices = slices.checked_sub(1)?;
            if let Some(outcome) = self.seek_one_slice(run, goal) {
                return Some(outcome);
            }
        }
    }

    pub fn seek(&mut self, run: &mut Run, goal: SeekGoal) -> SeekOutcome {
        let mut unlimited_slices = usize::MAX;
        self.seek_within_budget(run, goal, &mut unlimited_slices).unwrap()
    }
}
