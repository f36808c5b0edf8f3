//! The panes around the board, a file for each.

mod arrays;
mod code;
mod diagonals;
mod flow;
mod greedy;
mod masks;
mod rays;
mod rules;
mod stack;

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
        }
    }
}

pub fn draw(canvas: &mut Canvas, pane: Pane, app: &App) {
    let run = app.player.run();
    match pane {
        Pane::Board => {
            let mut scene = Scene::of_run(run);
            scene.diagonals = app.diagonals;
            board::draw(canvas, &scene, canvas.word("pane.board"));
        }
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
