//! This module holds the state of a question on screen: the cursor, and then the outcome.

use crate::classroom::{Answer, Question};
use nqueens_engine::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerOutcome {
    Correct,
    Wrong,
    /// The user asked to see the correct answer instead of answering.
    Revealed,
}

pub struct ActiveQuestion {
    pub question: Question,
    pub cursor: Answer,
    /// The outcome of the answer. The search stays paused while the outcome is displayed.
    pub outcome: Option<AnswerOutcome>,
}

impl ActiveQuestion {
    /// Starts the cursor on a wrong option, so that pressing Enter alone earns no point.
    pub fn new(question: Question) -> ActiveQuestion {
        let mut wrong = question.options().concat();
        wrong.retain(|option| !question.answers.contains(option));
        let start = wrong.get(question.asked_at_step() as usize % wrong.len().max(1)).copied();
        ActiveQuestion { cursor: start.unwrap_or(question.answers[0]), question, outcome: None }
    }

    /// Returns true if the run has reached the question's step.
    pub fn is_shown(&self, run: &Run) -> bool {
        run.steps() == self.question.asked_at_step()
    }

    /// Returns true if the question is on screen and has not been answered.
    pub fn is_awaiting_answer(&self, run: &Run) -> bool {
        self.outcome.is_none() && self.is_shown(run)
    }

    /// Records the user's answer. Passing `None` reveals the correct answer.
    pub fn answer(&mut self, given: Option<Answer>) {
        self.cursor = given.unwrap_or(self.question.answers[0]);
        self.outcome = Some(match given {
            None => AnswerOutcome::Revealed,
            Some(given) if self.question.answers.contains(&given) => AnswerOutcome::Correct,
            Some(_) => AnswerOutcome::Wrong,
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
