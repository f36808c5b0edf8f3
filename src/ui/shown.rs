//! What one frame shows, gathered once for all of its widgets.

use super::context::Context;
use crate::app::{App, Mode};
use crate::classroom::{Answer, Remark};
use crate::engine::describe::{Array, CellId, Moment};
use crate::engine::{BoardLine, Run, Search, Square};
use crate::text::listing::Listing;

pub struct Shown<'a> {
    pub ui: Context,
    pub search: &'a Search,
    pub listing: Listing,
    pub moment: Moment,
    /// Whether the arrays are only what the queens imply.
    pub is_implied: bool,
    /// False between the lines of a step.
    pub is_whole_step: bool,
    pub by_lines: bool,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
    /// Where the keys are pointing, on the board or in an array.
    pub cursor: Option<Square>,
    pub cell_cursor: Option<CellId>,
}

impl<'a> Shown<'a> {
    pub fn new(ui: Context, search: &'a Search, moment: Moment) -> Shown<'a> {
        let listing = Listing::new(search, ui.prefs.code, ui.prefs.lang);
        Shown {
            ui,
            search,
            listing,
            moment,
            is_implied: false,
            is_whole_step: true,
            by_lines: false,
            revealed: false,
            diagonals: None,
            cursor: None,
            cell_cursor: None,
        }
    }

    pub fn of(app: &'a App) -> Shown<'a> {
        let run = app.player.run();
        let mut shown = Shown::new(Context::new(app.prefs), app.search(), run.moment());
        (shown.revealed, shown.diagonals, shown.is_implied) =
            (app.revealed, app.diagonals, run.is_recorded());
        if let Mode::Manual(manual) = &app.mode {
            let event = if let Remark::Did(event) = manual.remark { Some(event) } else { None };
            shown.moment = Run::implied(manual.search(), manual.queens(), event);
            (shown.cursor, shown.is_implied) = (Some(manual.cursor), true);
        } else if let Some(asking) = app.open_question() {
            shown.moment = shown.moment.at_rest();
            if let Answer::Cell(cell) = asking.cursor(run) {
                shown.cell_cursor = Some(cell);
            }
        }
        shown
    }

    pub fn cell_of(&self, array: &Array, square: Square) -> Option<CellId> {
        array.cell_of(square, self.search.order, self.search.n)
    }
}
