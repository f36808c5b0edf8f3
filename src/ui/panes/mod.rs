//! The panes around the board, a file for each.

mod arrays;
mod code;
mod depths;
mod diagonals;
mod flow;
mod greedy;
mod masks;
mod rays;
mod rules;
mod stack;
mod tree;

use super::board::{self, Scene};
use super::canvas::Canvas;
use crate::app::App;
use crate::engine::algorithms::Machine;
use crate::text::listing::Listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Board,
    /// Whatever the running algorithm keeps.
    Data,
    Code,
    Flow,
    Rules,
    Stack,
    Diagonals,
    Tree,
    Depths,
}

impl Pane {
    /// The rows that it needs to show everything, border included.
    pub fn height(self, app: &App) -> u16 {
        let search = app.player.run().search();
        match self {
            Pane::Board | Pane::Data => 7,
            Pane::Code => {
                Listing::new(search, app.prefs.code).heart().len() as u16
                    + 2
                    + u16::from(search.bug.is_some())
            }
            Pane::Flow | Pane::Rules | Pane::Diagonals => 11,
            Pane::Stack => search.n as u16 + 2,
            Pane::Depths => search.n as u16 + 3,
            Pane::Tree => (2 * search.n as u16 + 4).clamp(20, 26),
        }
    }
    /// The rows below which it is not worth showing under another pane.
    pub fn least_height(self, app: &App) -> u16 {
        self.height(app).min(if self == Pane::Depths { 7 } else { 14 })
    }
}

/// What the board shows.
pub fn scene(app: &App) -> Scene {
    let run = app.player.run();
    let mut scene =
        app.inspected.map_or_else(|| Scene::of_run(run), |square| Scene::inspecting(run, square));
    scene.diagonals = app.diagonals;
    scene
}

pub fn draw(canvas: &mut Canvas, pane: Pane, app: &App) {
    let run = app.player.run();
    match pane {
        Pane::Board => board::draw(canvas, &scene(app), canvas.word("pane.board")),
        Pane::Tree => tree::draw(canvas, run),
        Pane::Depths => depths::draw(canvas, run),
        Pane::Data => match run.machine() {
            Machine::Flags(_) | Machine::Brute(_) => arrays::draw(canvas, run, app.diagonals),
            Machine::Scan(scan) => rays::draw(canvas, run, scan),
            Machine::Bitmask(bitmask) => masks::draw(canvas, run, bitmask),
            Machine::Greedy(machine) => greedy::draw(canvas, run, machine),
        },
        Pane::Code => code::draw(canvas, run, app.revealed),
        Pane::Flow => flow::draw(canvas, run),
        Pane::Rules => rules::draw(canvas, run),
        Pane::Stack => stack::draw(canvas, run),
        Pane::Diagonals => {
            app.diagonals.into_iter().for_each(|line| diagonals::draw(canvas, run, line))
        }
    }
}
