//! A bounded set of saved copies of a run, dense near the current step and sparse far from it.

use super::{Run, SeekGoal};

/// The minimum number of steps between checkpoints. Replaying this many steps takes well under a
/// millisecond.
pub const SPACING: u64 = 1 << 16;
const CAPACITY: usize = 192;

pub struct Checkpoints {
    /// The saved runs are sorted by step, and always include step 0.
    saved: Vec<Run>,
}

impl Checkpoints {
    pub fn new(start: Run) -> Checkpoints {
        Checkpoints { saved: vec![start] }
    }

    /// Returns the latest checkpoint from which stepping forward reaches `goal`.
    pub fn latest_before(&self, goal: SeekGoal) -> &Run {
        let usable = self.saved.partition_point(|run| goal.can_start_from(run.counters()));
        &self.saved[usable.saturating_sub(1)]
    }

    /// Saves a copy of `run`, unless there is already a checkpoint shortly before it.
    pub fn save_if_due(&mut self, run: &Run) {
        let index = self.saved.partition_point(|saved| saved.steps() <= run.steps());
        if run.steps() - self.saved[index - 1].steps() < SPACING {
            return;
        }
        self.saved.insert(index, run.clone());
        if self.saved.len() > CAPACITY {
            self.remove_least_useful(run.steps());
        }
    }

    /// Removes the checkpoint that leaves the smallest gap relative to its distance from the
    /// current step. Gaps then grow in proportion to distance, so the number of steps replayed to
    /// go back is a fraction of the distance gone back.
    fn remove_least_useful(&mut self, current_step: u64) {
        let loss = |index: usize| {
            let gap = self.saved[index + 1].steps() - self.saved[index - 1].steps();
            gap as f64 / (self.saved[index].steps().abs_diff(current_step) as f64 + 1.0)
        };
        if let Some(index) = (1..self.saved.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
        {
            self.saved.remove(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Algorithm, Search};

    #[test]
    fn checkpoints_are_bounded_and_dense_near_the_current_step() {
        let mut run = Run::new(&Search::new(20, Algorithm::default()));
        let mut checkpoints = Checkpoints::new(run.clone());
        for _ in 0..3 * CAPACITY {
            run.advance(SeekGoal::END, SPACING);
            checkpoints.save_if_due(&run);
        }
        assert_eq!(checkpoints.saved.len(), CAPACITY);
        for back in [1, 1_000, 1_000_000, 30_000_000] {
            let target = run.steps() - back;
            let replay = target - checkpoints.latest_before(SeekGoal::Step(target)).steps();
            assert!(replay <= SPACING + back / 8, "{back} steps back replays {replay}");
        }
    }
}
