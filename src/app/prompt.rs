//! Asking for the number of a step.

use super::{Action, Move};

/// As many as the largest step number has.
const MAX_DIGITS: usize = 20;

#[derive(Default)]
pub struct Prompt {
    pub digits: String,
}

impl Prompt {
    pub fn edit(&mut self, action: Action) {
        match action {
            Action::Digit(digit) if self.digits.len() < MAX_DIGITS => self.digits.push(digit),
            Action::Erase => _ = self.digits.pop(),
            _ => {}
        }
    }

    /// `None` if nothing was typed.
    pub fn destination(&self) -> Option<Move> {
        if self.digits.is_empty() {
            None
        } else {
            Some(self.digits.parse().map_or(Move::LAST, Move::To))
        }
    }
}
