//! This module holds the state of a question on screen: the cursor, and then the outcome.

use crate::classroom::{Answer, Question};
use nqueens_engine::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    Wrong,
    /// The user asked to see the correct answer instead of answering.
    Shown,
}

pub struct Asking {
    pub question: Question,
    pub cursor: Answer,
    /// The outcome of the answer. The search stays paused while the outcome is displayed.
    pub verdict: Option<Judgement>,
}

impl Asking {
    /// Starts the cursor on a wrong option, so that pressing Enter alone earns no point.
    pub fn new(question: Question) -> Asking {
        let mut wrong = question.options().concat();
        wrong.retain(|option| !question.answers.contains(option));
        let start = wrong.get(question.at() as usize % wrong.len().max(1)).copied();
        Asking { cursor: start.unwrap_or(question.answers[0]), question, verdict: None }
    }

    /// Returns true if the run has reached the question's step.
    pub fn is_shown(&self, run: &Run) -> bool {
        run.steps() == self.question.at()
    }

    /// Returns true if the question is on screen and has not been answered.
    pub fn is_open(&self, run: &Run) -> bool {
        self.verdict.is_none() && self.is_shown(run)
    }

    /// Records the user's answer. Passing `None` reveals the correct answer.
    pub fn answer(&mut self, given: Option<Answer>) {
        self.cursor = given.unwrap_or(self.question.answers[0]);
        self.verdict = Some(match given {
            None => Judgement::Shown,
            Some(given) if self.question.answers.contains(&given) => Judgement::Right,
            Some(_) => Judgement::Wrong,
        });
    }

    /// Moves the cursor among the options. For a numeric answer, both Up and Right increase the
    /// number.
    pub fn move_cursor(&mut self, down: isize, right: isize) {
        let options = self.question.options();
        let right = if let Answer::Number(_) = self.cursor { right - down } else { right };
        let clamped_move = |index: usize, offset: isize, count: usize| {
            index.saturating_add_signed(offset).min(count - 1)
        };
        let Some(row) = options.iter().position(|row| row.contains(&self.cursor)) else { return };
        let column = options[row].iter().position(|&option| option == self.cursor).unwrap_or(0);
        let row = &options[clamped_move(row, down, options.len())];
        self.cursor = row[clamped_move(column, right, row.len())];
    }
}
