//! What a screen shows beside its board.

use strum::VariantArray;

use super::Action;
use super::prefs::after;
use crate::classroom::View;
use crate::engine::BoardLine;

#[derive(Clone, Copy)]
pub struct Panes {
    pub view: View,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
}

impl Panes {
    pub fn new(view: View) -> Panes {
        Panes { view, diagonals: None }
    }

    pub fn update(&mut self, action: Action) {
        match action {
            Action::NextView => *self = Panes::new(after(View::VARIANTS, self.view)),
            Action::PreviousView => {
                *self = Panes::new(
                    View::VARIANTS
                        [(self.view as usize + View::VARIANTS.len() - 1) % View::VARIANTS.len()],
                )
            }
            Action::ShowView(view) => *self = Panes::new(view),
            Action::Digit(digit) => {
                if let Some((_, &view)) =
                    ('1'..).zip(View::VARIANTS).find(|&(number, _)| number == digit)
                {
                    *self = Panes::new(view);
                }
            }
            Action::Diagonals => {
                self.diagonals = after(
                    &[None, Some(BoardLine::Rising), Some(BoardLine::Falling)],
                    self.diagonals,
                );
            }
            _ => {}
        }
    }
}
