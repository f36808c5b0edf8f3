//! Chooses where a live search stops and what it asks. One seed gives one quiz.

use super::{Kind, Question};
use crate::engine::{Goal, Run};

/// How far to look for a step at which the chosen kind of question has an answer.
const PATIENCE: usize = 40;

pub struct Quiz {
    pub seed: u64,
    state: u64,
    pub asked: usize,
    pub right: usize,
    /// Drawn without putting back, so that every kind comes up in each round of three.
    kinds: Vec<Kind>,
}

impl Quiz {
    pub fn new(seed: u64) -> Quiz {
        Quiz { seed, state: seed, asked: 0, right: 0, kinds: Vec::new() }
    }

    /// A number below `bound`, by SplitMix64. It is written out so that no upgrade of a crate
    /// can change what a seed means.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }

    /// A question about a step a little after `run`'s; `None` when the search has none left.
    pub fn next_question(&mut self, run: &Run) -> Option<Question> {
        if self.kinds.is_empty() {
            self.kinds = Kind::ALL.to_vec();
        }
        let drawn = self.below(self.kinds.len() as u64) as usize;
        let kind = self.kinds.remove(drawn);
        let mut ahead = run.clone();
        ahead.advance(Goal::END, 1 + self.below(7));
        let mut scout = ahead.clone();
        let of_kind = (0..PATIENCE)
            .find_map(|_| Question::about(&scout, kind).or_else(|| scout.step().and(None)));
        of_kind.or_else(|| Question::any(&ahead)).or_else(|| Question::any(run))
    }
}
