//! What one frame shows, gathered once for all of its widgets.

use super::context::Context;
use super::widgets::board::{Ground, Scene, Sign};
use crate::app::screens::{ProgramScreen, ReplayScreen, Screen, Watch};
use crate::app::{App, Target};
use crate::classroom::{Answer, Manual, Remark};
use crate::engine::describe::{Array, CellId, Moment};
use crate::engine::{BoardLine, Event, Run, Search, Square};
use crate::student::queens::mistake::MistakeKind as Traced;
use crate::student::replay::MistakeKind;
use crate::text::listing::Listing;

pub struct Shown<'a> {
    pub ui: Context,
    pub search: &'a Search,
    pub listing: Listing,
    pub moment: Moment,
    pub scene: Scene,
    pub is_by_hand: bool,
    /// Whether the arrays are only what a student's queens imply.
    pub is_replayed: bool,
    /// False between the lines of a step.
    pub is_whole_step: bool,
    pub by_lines: bool,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
    /// The square whose cells are picked out in the arrays, and the cell that the keys are on.
    pub cursor: Option<Square>,
    pub cell_cursor: Option<CellId>,
    pub node_cursor: Option<Vec<Square>>,
    /// Has each cell of the arrays drawn in a colour that names it, to find what was clicked.
    pub is_picking: bool,
}

impl<'a> Shown<'a> {
    /// For a comparison, this is its left side.
    pub fn of(app: &'a App) -> Shown<'a> {
        let ui = Context::new(app.prefs);
        let mut shown = match app.screen() {
            Screen::Watch(watch) => Shown::watching(ui, watch),
            Screen::Quiz(quiz) => Shown::watching(ui, &quiz.watch),
            Screen::Replay(replay) => Shown::replaying(ui, replay),
            Screen::Program(screen) => Shown::tracing(ui, screen),
            Screen::Manual(screen) => Shown::by_hand(ui, &screen.manual),
            Screen::Compare(screen) => Shown::of_run(ui, screen.race.runs()[0]),
        };
        shown.diagonals = app.screen().panes().and_then(|panes| panes.diagonals);
        shown.scene.diagonals = shown.diagonals;
        shown
    }

    pub fn of_run(ui: Context, run: &'a Run) -> Shown<'a> {
        Shown::new(ui, run.search(), run.moment(), &run.answer())
    }

    fn new(ui: Context, search: &'a Search, moment: Moment, answer: &[Square]) -> Shown<'a> {
        Shown {
            ui,
            search,
            listing: Listing::new(search, ui.prefs.code, ui.prefs.lang),
            scene: Scene::of_moment(search, &moment, answer),
            moment,
            is_by_hand: false,
            is_replayed: false,
            is_whole_step: true,
            by_lines: false,
            revealed: false,
            diagonals: None,
            cursor: None,
            cell_cursor: None,
            node_cursor: None,
            is_picking: false,
        }
    }

    fn watching(ui: Context, watch: &'a Watch) -> Shown<'a> {
        let run = watch.run();
        let is_at_rest = watch.open_question().is_some() || watch.pointer.is_some();
        let (line, mut moment) = (watch.player.spot().line, watch.player.moment());
        if is_at_rest {
            moment = moment.at_rest();
        }
        let mut shown = Shown {
            revealed: watch.revealed,
            by_lines: watch.is_by_lines(),
            is_whole_step: line == 0,
            ..Shown::new(ui, run.search(), moment, &run.answer())
        };
        if let Some(asking) = watch.open_question() {
            match asking.cursor(run) {
                Answer::Square(square) => shown.scene.cursor = Some(square),
                Answer::Cell(cell) => {
                    shown.cell_cursor = Some(cell);
                    shown.scene.set(asking.question.square, Ground::Asked, Sign::Question);
                    shown.scene.focus = Some(asking.question.square);
                }
            }
        } else if let Some(pointer) = &watch.pointer {
            shown.point_at(&pointer.target);
        }
        shown
    }

    fn point_at(&mut self, target: &Target) {
        let search = self.search;
        match *target {
            Target::Square(square) => {
                self.scene.show_attackers(search, square, &self.moment.queens);
                (self.cursor, self.scene.cursor) = (Some(square), Some(square));
            }
            Target::Cell(cell) => {
                self.cell_cursor = Some(cell);
                self.scene.show_cell(search, &self.moment, cell);
            }
            // The board is that node's.
            Target::Node(ref path) => {
                let above = &path[..path.len().saturating_sub(1)];
                self.scene = Scene::new(search, above);
                if let Some(&square) = path.last() {
                    self.scene.show_attackers(search, square, above);
                    self.scene.set(square, Ground::Asked, Sign::Question);
                    self.scene.focus = Some(square);
                }
                self.node_cursor = Some(path.clone());
            }
        }
    }

    fn replaying(ui: Context, screen: &'a ReplayScreen) -> Shown<'a> {
        let mut shown = Shown { is_replayed: true, ..Shown::watching(ui, &screen.watch) };
        let mistake =
            screen.replay.mistake.filter(|mistake| mistake.step == screen.watch.run().steps());
        match mistake.map(|mistake| mistake.kind) {
            Some(MistakeKind::Untried(square)) => {
                shown.scene.set(square, Ground::Asked, Sign::Question)
            }
            Some(MistakeKind::NotNewest { newest, .. }) => {
                shown.scene.set(newest, Ground::Refused, Sign::Queen)
            }
            Some(MistakeKind::Attacked(clash)) => shown.scene.show_clash(shown.search, clash),
            _ => {}
        }
        shown
    }

    fn tracing(mut ui: Context, screen: &'a ProgramScreen) -> Shown<'a> {
        let found = screen.found();
        ui.prefs.base = found
            .and_then(|found| found.names(screen.base))
            .map_or(ui.prefs.base, |names| names.base);
        let mut shown = Shown { by_lines: screen.is_by_lines(), ..Shown::of_run(ui, &screen.run) };
        let step_moment = screen.exploration().and_then(|exploration| {
            exploration.moments.get((screen.run.steps() as usize).checked_sub(1)?).copied()
        });
        if step_moment != Some(screen.moment) {
            shown.scene = Scene::of_moment(shown.search, &shown.moment.clone().at_rest(), &[]);
        }
        let mistake =
            found.and_then(|found| found.mistake.as_ref()).filter(|_| screen.is_at_mistake());
        match mistake.map(|mistake| &mistake.kind) {
            Some(&(Traced::Attacked(clash) | Traced::MaskAllows(clash))) => {
                shown.scene.show_clash(shown.search, clash)
            }
            Some(
                &(Traced::Untried(square)
                | Traced::MaskOmits(square)
                | Traced::NotDeeper { safe: square, .. }),
            ) => shown.scene.set(square, Ground::Asked, Sign::Question),
            Some(&Traced::Refused(square, Some(ref stale))) if stale.queen != square => {
                shown.scene.set(stale.queen, Ground::Leaving, Sign::Outline)
            }
            _ => {}
        }
        shown
    }

    fn by_hand(ui: Context, manual: &'a Manual) -> Shown<'a> {
        let event = match manual.remark {
            Remark::Did(event @ Event::Reject(..)) => Some(event),
            _ if manual.is_solved() => Some(Event::Solution),
            Remark::Did(event) => Some(event),
            _ => None,
        };
        let moment = Run::implied(manual.search(), manual.queens(), event);
        let mut shown = Shown {
            cursor: Some(manual.cursor),
            is_by_hand: true,
            ..Shown::new(ui, manual.search(), moment, manual.queens())
        };
        shown.scene.cursor = shown.cursor;
        shown
    }

    pub fn cell_of(&self, array: &Array, square: Square) -> Option<CellId> {
        array.cell_of(square, self.search.order, self.search.n)
    }
}
