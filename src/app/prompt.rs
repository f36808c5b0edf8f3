//! The prompt reads a step number from the user.

use super::{Action, RunMove};

/// The largest step number, `u64::MAX`, has this number of digits.
const MAX_DIGITS: usize = 20;

#[derive(Default)]
pub struct GoToStepPrompt {
    pub digits: String,
}

impl GoToStepPrompt {
    pub fn edit(&mut self, action: Action) {
        match action {
            Action::Digit(digit) if self.digits.len() < MAX_DIGITS => self.digits.push(digit),
            Action::Erase => _ = self.digits.pop(),
            _ => {}
        }
    }

    /// Returns the move to the typed step, or `None` if nothing was typed.
    pub fn move_to_typed_step(&self) -> Option<RunMove> {
        if self.digits.is_empty() {
            None
        } else {
            Some(self.digits.parse().map_or(RunMove::LAST, RunMove::To))
        }
    }
}
