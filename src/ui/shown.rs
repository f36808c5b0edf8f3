//! What one frame shows, gathered once for all of its widgets.

use super::context::Context;
use crate::app::screens::{ProgramScreen, ReplayScreen, Running, Screen, Watch};
use crate::app::{App, Asking, Prefs, Target};
use crate::classroom::lesson::Focus;
use crate::classroom::{Answer, Manual, Part, QuestionKind, Remark};
use crate::drawing::board::{Ground, Scene, Sign};
use crate::engine::describe::{Anchor, Array, CellId, Holds, Moment, State};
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
    /// Whether the search has ended, so that no step is pictured.
    pub is_over: bool,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
    /// The square whose cells are picked out in the arrays, and the cell that the keys are on.
    pub cursor: Option<Square>,
    pub cell_cursor: Option<CellId>,
    pub node_cursor: Option<Vec<Square>>,
    /// All that is beside the board, where a lesson's page or a question says so.
    pub parts: Option<Vec<Part>>,
    /// The lines of the listing that stand out, and those that are not written yet.
    pub stressed: Vec<Anchor>,
    pub hidden: Vec<Anchor>,
    /// The line that the keys are on.
    pub line_cursor: Option<Anchor>,
    /// Has each cell of the arrays drawn in a colour that names it, to find what was clicked.
    pub is_picking: bool,
}

impl<'a> Shown<'a> {
    /// For a comparison, this is its left side.
    pub fn of(app: &'a App) -> Shown<'a> {
        let focus = app.lesson().and_then(|lesson| lesson.focus());
        let code = focus.and_then(|focus| focus.code).unwrap_or(app.prefs.code);
        let ui = Context::new(Prefs { code, ..app.prefs });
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
        if let (Some(focus), Some(lesson)) = (focus, app.lesson()) {
            shown.follow(focus, lesson.is_at_start());
        }
        // A bright cursor in the corner would pass for a safe square, until it is in use.
        if let Screen::Manual(screen) = app.screen()
            && shown.parts.is_some()
            && matches!(screen.manual.remark, Remark::Start)
            && screen.manual.cursor == Square::default()
        {
            shown.scene.cursor = None;
        }
        if matches!(app.screen(), Screen::Quiz(_)) {
            shown.parts.get_or_insert_default();
        }
        shown
    }

    /// A question's own parts come before the page's.
    fn follow(&mut self, focus: &Focus, is_at_start: bool) {
        if self.parts.is_some() {
            return;
        }
        self.parts = focus.parts.clone();
        self.hidden = focus.hidden.clone();
        // Once the scene moves, it is the running line that stands out.
        if is_at_start {
            self.stressed = focus.stressed.clone();
        }
    }

    /// The arrays that are drawn. A pointer can go to any of them.
    pub fn arrays(&self) -> impl Iterator<Item = &Array> {
        let is_named = |part| {
            self.cell_cursor.is_none()
                && self.parts.as_ref().is_some_and(|parts| parts.contains(&part))
        };
        let (has_pos, has_flag) = (is_named(Part::Pos), is_named(Part::Flag));
        self.moment.state.arrays.iter().filter(move |array| match array.holds {
            Holds::Choices => true,
            Holds::Flags(BoardLine::Row | BoardLine::Column) => has_flag || !has_pos,
            _ => !has_flag && !has_pos,
        })
    }

    /// Whether neither the arrays nor the program are in view, so that nothing may speak of them.
    pub fn is_plain(&self) -> bool {
        let is_of_program = |part: &Part| {
            matches!(part, Part::Arrays | Part::Flag | Part::Code | Part::Calls | Part::Flow)
        };
        self.parts.as_ref().is_some_and(|parts| !parts.iter().any(is_of_program))
    }

    pub fn of_run(ui: Context, run: &'a Run) -> Shown<'a> {
        if has_ended(run) {
            return Shown::ended(ui, run);
        }
        Shown::new(ui, run.search(), run.moment(), &run.answer())
    }

    /// What is left once the last call has returned.
    fn ended(ui: Context, run: &'a Run) -> Shown<'a> {
        let Moment { state, queens, .. } = run.moment();
        let state = State { arrays: state.arrays, ..State::default() };
        let moment = Moment { state, queens, ..Moment::default() };
        Shown { is_over: true, ..Shown::new(ui, run.search(), moment, &[]) }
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
            is_over: false,
            revealed: false,
            diagonals: None,
            cursor: None,
            cell_cursor: None,
            node_cursor: None,
            parts: None,
            stressed: Vec::new(),
            hidden: Vec::new(),
            line_cursor: None,
            is_picking: false,
        }
    }

    fn watching(ui: Context, watch: &'a Watch) -> Shown<'a> {
        let run = watch.run();
        let line = watch.player.spot().line;
        let of_moment = |moment| Shown::new(ui, run.search(), moment, &run.answer());
        let shown = match watch.shown_question() {
            Some(asking) => of_moment(asking.question.moment()),
            None if has_ended(run) && !watch.is_by_lines() => Shown::ended(ui, run),
            None if watch.pointer.is_some() => of_moment(watch.player.moment().at_rest()),
            None => of_moment(watch.player.moment()),
        };
        let (revealed, by_lines) = (watch.revealed, watch.is_by_lines());
        let mut shown = Shown { revealed, by_lines, is_whole_step: line == 0, ..shown };
        shown.parts = watch.asking.as_ref().map(|asking| asking.question.kind.parts().to_vec());
        if let Some(asking) = watch.shown_question() {
            shown.ask(asking);
        } else if let Some(pointer) = &watch.pointer {
            shown.point_at(&pointer.target);
        }
        shown
    }

    /// While it is open the board does not say which squares are safe. Then it shows the answer.
    fn ask(&mut self, asking: &Asking) {
        let question = &asking.question;
        if asking.verdict.is_none() {
            self.scene.hide_attacks();
        }
        match asking.cursor {
            Answer::Square(square) => self.scene.cursor = Some(square),
            Answer::Cell(cell) => self.cell_cursor = Some(cell),
            Answer::Line(anchor) => (self.line_cursor, self.by_lines) = (Some(anchor), true),
            Answer::Number(_) => {}
        }
        let shows_answer = asking.verdict.is_some()
            && matches!(question.kind, QuestionKind::NextQueen | QuestionKind::HowFarBack);
        if shows_answer {
            for queen in question.leaving() {
                self.scene.set(queen, Ground::Leaving, Sign::Outline);
            }
            self.scene.set(question.square, Ground::Placed, Sign::Outline);
        } else if question.kind == QuestionKind::Flag {
            self.scene.set(question.square, Ground::Asked, Sign::Question);
            self.scene.focus = Some(question.square);
        }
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
        let (run, by_lines) = (&screen.run, screen.is_by_lines());
        let mut shown = if has_ended(run) && screen.is_finished() && !screen.is_at_mistake() {
            Shown::ended(ui, run)
        } else {
            Shown::new(ui, run.search(), run.moment(), &run.answer())
        };
        shown.by_lines = by_lines;
        let step_moment = screen.exploration().and_then(|exploration| {
            exploration.instants.get((screen.run.steps() as usize).checked_sub(1)?).copied()
        });
        if step_moment != Some(screen.moment) {
            let at_rest = Moment { used_up: None, ..shown.moment.clone().at_rest() };
            shown.scene = Scene::of_moment(shown.search, &at_rest, &[]);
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

/// A run that stops at a solution keeps that on the board.
fn has_ended(run: &Run) -> bool {
    run.is_finished() && !matches!(run.last(), None | Some(Event::Solution))
}
