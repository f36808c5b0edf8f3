//! Chooses where a live search stops and what it asks. One seed gives one quiz.

use super::{Question, QuestionKind};
use crate::engine::Random;
use crate::engine::{Goal, Run};

/// How far to look for a step at which the chosen kind of question has an answer.
const LOOK_AHEAD: usize = 40;

pub struct Quiz {
    pub seed: u64,
    random: Random,
    pub asked: usize,
    pub right: usize,
    /// Drawn without putting back, so that every kind comes up in each round.
    kinds: Vec<QuestionKind>,
}

impl Quiz {
    pub fn new(seed: u64) -> Quiz {
        Quiz { seed, random: Random(seed), asked: 0, right: 0, kinds: Vec::new() }
    }

    /// A question about a step a little after `run`'s; `None` when the search has none left.
    pub fn next_question(&mut self, run: &Run) -> Option<Question> {
        if self.kinds.is_empty() {
            self.kinds = QuestionKind::IN_QUIZZES.to_vec();
        }
        let drawn = self.random.below(self.kinds.len());
        let kind = self.kinds.remove(drawn);
        let mut ahead = run.clone();
        ahead.advance(Goal::END, 1 + self.random.below(7) as u64);
        let mut scout = ahead.clone();
        let mut fitting = (0..LOOK_AHEAD).filter_map(|_| {
            let question = Question::about(&scout, kind);
            scout.step()?;
            question
        });
        // Going back by one is the answer that needs no thought, so a longer way is looked for.
        let wants_far = kind == QuestionKind::HowFarBack && self.random.below(3) > 0;
        let first = fitting.next();
        let is_far = |question: &Question| question.removed() > 1;
        let far = first.clone().into_iter().chain(fitting).take_while(|_| wants_far).find(is_far);
        let of_kind = far.or(first);
        of_kind.or_else(|| Question::any(&ahead)).or_else(|| Question::any(run))
    }
}
