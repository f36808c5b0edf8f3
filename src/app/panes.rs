//! This module holds the choice of panes that a screen shows beside its board.

use super::Action;
use super::cycle::{item_at_offset, next_item};
use crate::classroom::View;
use nqueens_engine::BoardLine;

#[derive(Clone, Copy)]
pub struct PaneSettings {
    pub view: View,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
}

impl PaneSettings {
    pub fn new(view: View) -> PaneSettings {
        PaneSettings { view, diagonals: None }
    }

    pub fn update(&mut self, views: &[View], action: Action) {
        match action {
            Action::NextView => *self = PaneSettings::new(next_item(views, self.view)),
            Action::PreviousView => *self = PaneSettings::new(item_at_offset(views, self.view, -1)),
            Action::ShowView(view) => *self = PaneSettings::new(view),
            Action::Digit(digit) => {
                if let Some((_, &view)) = ('1'..).zip(views).find(|&(number, _)| number == digit) {
                    *self = PaneSettings::new(view);
                }
            }
            Action::CycleDiagonals => {
                self.diagonals = next_item(
                    &[None, Some(BoardLine::Rising), Some(BoardLine::Falling)],
                    self.diagonals,
                );
            }
            _ => {}
        }
    }
}
