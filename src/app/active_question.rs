//! This module holds the state of a question on screen: the cursor, and then the outcome.

use super::Action;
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
    /// The answer that the user has chosen or typed. A question starts without one, so that an
    /// Enter that was meant for the playback cannot answer it.
    pub cursor: Option<Answer>,
    /// The outcome of the answer. The search stays paused while the outcome is displayed.
    pub outcome: Option<AnswerOutcome>,
}

impl ActiveQuestion {
    pub fn new(question: Question) -> ActiveQuestion {
        ActiveQuestion { cursor: None, question, outcome: None }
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
        self.cursor = given.or(Some(self.question.answers[0]));
        self.outcome = Some(match given {
            None => AnswerOutcome::Revealed,
            Some(given) if self.question.answers.contains(&given) => AnswerOutcome::Correct,
            Some(_) => AnswerOutcome::Wrong,
        });
    }

    /// Returns the answer that the user has submitted, if any.
    pub fn given_answer(&self) -> Option<Answer> {
        if self.outcome? == AnswerOutcome::Revealed { None } else { self.cursor }
    }

    /// Handles an arrow key, a digit or Backspace.
    pub fn edit_answer(&mut self, action: Action) {
        match action {
            Action::Select(down, right) => self.move_cursor(down, right),
            Action::Digit(digit) => self.type_digit(digit.to_digit(10).unwrap_or(0) as usize),
            Action::Erase => self.cursor = None,
            _ => {}
        }
    }

    /// Appends a digit to a numeric answer. If that would not give a possible answer, the digit
    /// starts a new number.
    fn type_digit(&mut self, digit: usize) {
        let options = self.question.options().concat();
        let typed = if let Some(Answer::Number(number)) = self.cursor { number } else { 0 };
        let candidates = [10 * typed + digit, digit].map(Answer::Number);
        self.cursor = candidates.into_iter().find(|number| options.contains(number));
    }

    /// Moves the cursor among the options, starting with the first. For a numeric answer, both Up
    /// and Right increase the number.
    fn move_cursor(&mut self, down: isize, right: isize) {
        let options = self.question.options();
        let Some(cursor) = self.cursor else {
            self.cursor = Some(options[0][0]);
            return;
        };
        let right = if let Answer::Number(_) = cursor { right - down } else { right };
        let clamped_move = |index: usize, offset: isize, count: usize| {
            index.saturating_add_signed(offset).min(count - 1)
        };
        let Some(row) = options.iter().position(|row| row.contains(&cursor)) else { return };
        let column = options[row].iter().position(|&option| option == cursor).unwrap_or(0);
        let row = &options[clamped_move(row, down, options.len())];
        self.cursor = Some(row[clamped_move(column, right, row.len())]);
    }
}
