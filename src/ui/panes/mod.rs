//! The panes around the board, a file for each.

mod arrays;
mod stack;

use super::board::{self, Scene};
use super::canvas::Canvas;
use crate::app::App;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Board,
    /// Whatever the running algorithm keeps.
    Data,
    Stack,
}

impl Pane {
    /// The rows that it needs to show everything, border included.
    pub fn height(self, n: usize) -> u16 {
        match self {
            Pane::Board | Pane::Data => 7,
            Pane::Stack => n as u16 + 2,
        }
    }
}

pub fn draw(canvas: &mut Canvas, pane: Pane, app: &App) {
    let run = app.player.run();
    match pane {
        Pane::Board => board::draw(canvas, &Scene::of_run(run), canvas.word("pane.board")),
        Pane::Data => arrays::draw(canvas, &arrays::of_run(run, canvas.theme)),
        Pane::Stack => stack::draw(canvas, run),
    }
}
