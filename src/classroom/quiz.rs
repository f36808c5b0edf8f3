//! Chooses where a live search stops and what it asks. One seed gives one quiz.

use strum::VariantArray;

use super::{Kind, Question};
use crate::engine::Random;
use crate::engine::{Goal, Run};

/// How far to look for a step at which the chosen kind of question has an answer.
const LOOK_AHEAD: usize = 40;

pub struct Quiz {
    pub seed: u64,
    random: Random,
    pub asked: usize,
    pub right: usize,
    /// Drawn without putting back, so that every kind comes up in each round of three.
    kinds: Vec<Kind>,
}

impl Quiz {
    pub fn new(seed: u64) -> Quiz {
        Quiz { seed, random: Random(seed), asked: 0, right: 0, kinds: Vec::new() }
    }

    /// A question about a step a little after `run`'s; `None` when the search has none left.
    pub fn next_question(&mut self, run: &Run) -> Option<Question> {
        if self.kinds.is_empty() {
            self.kinds = Kind::VARIANTS.to_vec();
        }
        let drawn = self.random.below(self.kinds.len());
        let kind = self.kinds.remove(drawn);
        let mut ahead = run.clone();
        ahead.advance(Goal::END, 1 + self.random.below(7) as u64);
        let mut scout = ahead.clone();
        let of_kind = (0..LOOK_AHEAD)
            .find_map(|_| Question::about(&scout, kind).or_else(|| scout.step().and(None)));
        of_kind.or_else(|| Question::any(&ahead)).or_else(|| Question::any(run))
    }
}
