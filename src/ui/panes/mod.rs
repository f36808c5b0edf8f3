//! The panes, a file for each.

mod depths;
mod diagonals;
mod lesson;
mod output;
mod question;
mod race;
mod tree;

use super::board::{self, Scene};
use super::canvas::Canvas;
use super::shown::Shown;
use super::widgets::{calls::Calls, code::Code, data::Data, flow::Flow, rules::Rules};
use crate::app::App;
use crate::app::screens::Screen;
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
    Question,
    Lesson,
    /// What a student's program printed besides its steps.
    Output,
    /// For the left side of a race, 0, or the right, 1.
    RaceBoard(usize),
    RaceSentence(usize),
    RaceFigures(usize),
}

impl Pane {
    pub fn needs_levels(self) -> bool {
        matches!(self, Pane::Stack | Pane::Tree | Pane::Depths)
    }

    /// The rows that it wants beside the board, border included.
    pub fn height(self, app: &App) -> u16 {
        let search = app.search();
        match self {
            Pane::Code => Code::height(&Listing::new(search, app.prefs.code, app.prefs.lang)),
            Pane::Flow => Flow::SIZE.height,
            Pane::Rules => Rules(&Shown::of(app)).height(51),
            Pane::Data => Data(&Shown::of(app)).height(80, 7),
            Pane::Stack => search.n as u16 + 2,
            Pane::Depths => search.n as u16 + 3,
            Pane::Tree => (2 * search.n as u16 + 4).clamp(20, 26),
            Pane::Output => 22,
            _ => 11,
        }
    }

    /// The rows below which it is not worth showing under another pane.
    pub fn least_height(self, app: &App) -> u16 {
        self.height(app).min(if self == Pane::Depths { 7 } else { 12 })
    }
}

pub fn draw(canvas: &mut Canvas, pane: Pane, app: &App) {
    let run = app.screen().watched().map(|watch| watch.run());
    match pane {
        Pane::Board => board::draw(canvas, &Scene::of_app(app), canvas.word("pane.board")),
        Pane::Data => canvas.render(Data(&Shown::of(app))),
        Pane::Code => canvas.render(Code(&Shown::of(app))),
        Pane::Flow => canvas.render(Flow(&Shown::of(app))),
        Pane::Rules => canvas.render(Rules(&Shown::of(app))),
        Pane::Stack => canvas.render(Calls(&Shown::of(app))),
        Pane::Diagonals => diagonals::draw(canvas, app),
        Pane::Tree => {
            if let Some(run) = run {
                tree::draw(canvas, run)
            }
        }
        Pane::Depths => {
            if let Some(run) = run {
                depths::draw(canvas, run)
            }
        }
        Pane::Output => {
            if let Screen::Replay(screen) = app.screen() {
                output::draw(canvas, &screen.replay, screen.watch.run())
            }
        }
        Pane::Question => question::draw(canvas, app),
        Pane::Lesson => {
            if let Some(screen) = app.lesson() {
                lesson::draw(canvas, screen)
            }
        }
        Pane::RaceBoard(side) | Pane::RaceSentence(side) | Pane::RaceFigures(side) => {
            if let Screen::Compare(screen) = app.screen() {
                race::draw(canvas, pane, screen.race.runs()[side]);
            }
        }
    }
}
