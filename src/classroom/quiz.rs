//! Chooses where a live search stops and what it asks. One seed gives one quiz.

use super::{Answer, Question, QuestionKind};
use nqueens_engine::Random;
use nqueens_engine::{Goal, Run};

/// How far to look for a step at which the chosen kind of question has an answer.
const LOOK_AHEAD: usize = 40;
/// Two rounds of every kind.
const QUESTIONS: usize = 2 * QuestionKind::IN_QUIZZES.len();

pub struct Answered {
    pub question: Question,
    /// `None` if the answer was shown.
    pub given: Option<Answer>,
}

impl Answered {
    pub fn is_right(&self) -> bool {
        self.given.is_some_and(|given| self.question.answers.contains(&given))
    }
}

/// How the questions of one kind went.
pub struct KindScore<'a> {
    pub kind: QuestionKind,
    pub right: usize,
    pub asked: usize,
    pub first_missed: Option<&'a Question>,
}

pub struct Quiz {
    pub seed: u64,
    random: Random,
    pub answered: Vec<Answered>,
    /// Drawn without putting back, so that every kind comes up in each round.
    kinds: Vec<QuestionKind>,
}

impl Quiz {
    pub fn new(seed: u64) -> Quiz {
        Quiz { seed, random: Random(seed), answered: Vec::new(), kinds: Vec::new() }
    }

    pub fn right(&self) -> usize {
        self.answered.iter().filter(|answered| answered.is_right()).count()
    }

    /// Only the kinds that were asked.
    pub fn by_kind(&self) -> Vec<KindScore<'_>> {
        let score = |kind| {
            let own = || self.answered.iter().filter(move |it| it.question.kind == kind);
            let first_missed = own().find(|it| !it.is_right()).map(|it| &it.question);
            KindScore {
                kind,
                right: own().filter(|it| it.is_right()).count(),
                asked: own().count(),
                first_missed,
            }
        };
        QuestionKind::IN_QUIZZES.into_iter().map(score).filter(|score| score.asked > 0).collect()
    }

    /// A question about a step a little after `run`'s; `None` when the quiz or the search has none left.
    pub fn next_question(&mut self, run: &Run) -> Option<Question> {
        if self.answered.len() == QUESTIONS {
            return None;
        }
        if self.kinds.is_empty() {
            self.kinds = QuestionKind::IN_QUIZZES.to_vec();
        }
        let drawn = self.random.next_below(self.kinds.len());
        let kind = self.kinds.remove(drawn);
        let mut ahead = run.clone();
        ahead.advance(Goal::END, 1 + self.random.next_below(7) as u64);
        let mut scout = ahead.clone();
        let mut fitting = (0..LOOK_AHEAD).filter_map(|_| {
            let question = Question::about(&scout, kind);
            scout.step()?;
            question
        });
        // Going back by one is the answer that needs no thought, so a longer way is looked for.
        let wants_far = kind == QuestionKind::HowFarBack && self.random.next_below(3) > 0;
        let first = fitting.next();
        let is_far = |question: &Question| question.removed() > 1;
        let far = first.clone().into_iter().chain(fitting).take_while(|_| wants_far).find(is_far);
        let of_kind = far.or(first);
        of_kind.or_else(|| Question::any(&ahead)).or_else(|| Question::any(run))
    }
}
