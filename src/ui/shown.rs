//! What one frame shows, gathered once for all of its widgets.

use super::context::Context;
use crate::app::App;
use crate::app::screens::{Screen, Watch};
use crate::classroom::{Answer, Manual, Remark};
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

    /// For a comparison, this is its left side.
    pub fn of(app: &'a App) -> Shown<'a> {
        let ui = Context::new(app.prefs);
        let mut shown = match app.screen() {
            Screen::Watch(watch) => Shown::watching(ui, watch),
            Screen::Quiz(quiz) => Shown::watching(ui, &quiz.watch),
            Screen::Replay(replay) => {
                Shown { is_implied: true, ..Shown::watching(ui, &replay.watch) }
            }
            Screen::Manual(screen) => Shown::by_hand(ui, &screen.manual),
            Screen::Compare(screen) => Shown::of_run(ui, screen.race.runs()[0]),
        };
        shown.diagonals = app.screen().panes().and_then(|panes| panes.diagonals);
        shown
    }

    pub fn of_run(ui: Context, run: &'a Run) -> Shown<'a> {
        Shown::new(ui, run.search(), run.moment())
    }

    fn watching(ui: Context, watch: &'a Watch) -> Shown<'a> {
        let mut shown = Shown { revealed: watch.revealed, ..Shown::of_run(ui, watch.run()) };
        if let Some(asking) = watch.open_question() {
            shown.moment = shown.moment.at_rest();
            if let Answer::Cell(cell) = asking.cursor(watch.run()) {
                shown.cell_cursor = Some(cell);
            }
        }
        shown
    }

    fn by_hand(ui: Context, manual: &'a Manual) -> Shown<'a> {
        let event = if let Remark::Did(event) = manual.remark { Some(event) } else { None };
        let moment = Run::implied(manual.search(), manual.queens(), event);
        Shown {
            cursor: Some(manual.cursor),
            is_implied: true,
            ..Shown::new(ui, manual.search(), moment)
        }
    }

    pub fn cell_of(&self, array: &Array, square: Square) -> Option<CellId> {
        array.cell_of(square, self.search.order, self.search.n)
    }
}
