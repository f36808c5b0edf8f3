//! A question on screen, with the cursor and then the verdict.

use crate::classroom::{Answer, Question};
use nqueens_engine::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    Wrong,
    /// The answer was shown, and none was given.
    Shown,
}

pub struct Asking {
    pub question: Question,
    pub cursor: Answer,
    /// The search stands still for as long as this is up.
    pub verdict: Option<Judgement>,
}

impl Asking {
    /// The cursor starts on some option that is wrong, so that Enter alone earns nothing.
    pub fn new(question: Question) -> Asking {
        let mut wrong = question.options().concat();
        wrong.retain(|option| !question.answers.contains(option));
        let start = wrong.get(question.at() as usize % wrong.len().max(1)).copied();
        Asking { cursor: start.unwrap_or(question.answers[0]), question, verdict: None }
    }

    /// Whether the search has come to it.
    pub fn is_shown(&self, run: &Run) -> bool {
        run.steps() == self.question.at()
    }

    /// Whether it is waiting for an answer.
    pub fn is_open(&self, run: &Run) -> bool {
        self.verdict.is_none() && self.is_shown(run)
    }

    /// Takes an answer, or `None` to have it shown.
    pub fn answer(&mut self, given: Option<Answer>) {
        self.cursor = given.unwrap_or(self.question.answers[0]);
        self.verdict = Some(match given {
            None => Judgement::Shown,
            Some(given) if self.question.answers.contains(&given) => Judgement::Right,
            Some(_) => Judgement::Wrong,
        });
    }

    /// Up makes a number larger, as right does.
    pub fn move_cursor(&mut self, down: isize, right: isize) {
        let options = self.question.options();
        let right = if let Answer::Number(_) = self.cursor { right - down } else { right };
        let within =
            |index: usize, by: isize, count: usize| index.saturating_add_signed(by).min(count - 1);
        let Some(row) = options.iter().position(|row| row.contains(&self.cursor)) else { return };
        let column = options[row].iter().position(|&option| option == self.cursor).unwrap_or(0);
        let row = &options[within(row, down, options.len())];
        self.cursor = row[within(column, right, row.len())];
    }
}
