//! Saved copies of a run: dense near the step in view, sparse far from it, and few in all.

use super::{Goal, Run};

/// Replaying this many steps takes well under a millisecond.
pub const SPACING: u64 = 1 << 16;
const CAPACITY: usize = 192;

pub struct Checkpoints {
    /// In step order, and never without step 0.
    saved: Vec<Run>,
}

impl Checkpoints {
    pub fn new(start: Run) -> Checkpoints {
        Checkpoints { saved: vec![start] }
    }

    /// The last checkpoint from which stepping on comes to `goal`.
    pub fn before(&self, goal: Goal) -> &Run {
        &self.saved[self
            .saved
            .partition_point(|run| goal.can_start_from(run.counters()))
            .saturating_sub(1)]
    }

    /// Keeps a copy of `run`, unless one stands shortly before it.
    pub fn offer(&mut self, run: &Run) {
        let index = self.saved.partition_point(|saved| saved.steps() <= run.steps());
        if run.steps() - self.saved[index - 1].steps() < SPACING {
            return;
        }
        self.saved.insert(index, run.clone());
        if self.saved.len() > CAPACITY {
            self.thin(run.steps());
        }
    }

    /// Drops the checkpoint that leaves the smallest gap for its distance from `here`. Gaps then
    /// grow in proportion to distance, so going back K steps replays a fraction of K.
    fn thin(&mut self, here: u64) {
        let loss = |index: usize| {
            let gap = self.saved[index + 1].steps() - self.saved[index - 1].steps();
            gap as f64 / (self.saved[index].steps().abs_diff(here) as f64 + 1.0)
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
    fn a_long_run_keeps_few_checkpoints_and_the_near_ones_dense() {
        let mut run = Run::new(&Search::new(20, Algorithm::default()));
        let mut checkpoints = Checkpoints::new(run.clone());
        for _ in 0..3 * CAPACITY {
            run.advance(Goal::END, SPACING);
            checkpoints.offer(&run);
        }
        assert_eq!(checkpoints.saved.len(), CAPACITY);
        for back in [1, 1_000, 1_000_000, 30_000_000] {
            let target = run.steps() - back;
            let replay = target - checkpoints.before(Goal::Step(target)).steps();
            assert!(replay <= SPACING + back / 8, "{back} steps back replays {replay}");
        }
    }
}
