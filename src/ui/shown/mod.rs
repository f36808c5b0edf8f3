//! What one frame shows, gathered once for all of its widgets.

mod cursor;
mod marks;

pub use cursor::Cursor;

use super::context::Context;
use crate::app::screens::{LessonScreen, Screen, Watch};
use crate::app::watchable::{DataStyle, Headline, Viewpoint};
use crate::app::{App, Pointer};
use crate::classroom::lesson::Focus;
use crate::classroom::{Manual, Part, Remark};
use crate::drawing::board::Scene;
use nqueens_engine::describe::{Array, ArrayKind, ElementId, Snapshot, State};
use nqueens_engine::{BoardLine, Event, Run, Search, Square};
use nqueens_text::listing::Listing;

pub struct Shown<'a> {
    pub ui: Context,
    /// `None` where the queens are placed by hand.
    pub at: Option<Viewpoint<'a>>,
    pub search: &'a Search,
    pub listing: Listing,
    pub moment: Snapshot,
    pub scene: Scene,
    pub cursor: Cursor,
    pub headline: Option<Headline>,
    /// What a lesson's page or a question says is to be seen.
    pub focus: Focus,
}

impl<'a> Shown<'a> {
    /// Gathers what the app's screen shows, or returns `None` for a lesson's text page.
    /// For a comparison, this is the left side.
    pub fn of(app: &'a App) -> Option<Shown<'a>> {
        let screen = app.screen()?;
        let ui = Context::of(app);
        let mut shown = match screen {
            Screen::Watch(watch) => Shown::watching(ui, watch),
            Screen::Quiz(quiz) => Shown::watching(ui, &quiz.watch),
            Screen::Manual(screen) => Shown::by_hand(ui, &screen.manual),
            Screen::Compare(screen) => Shown::of_run(ui, screen.race.runs()[0]),
        };
        shown.scene.diagonals = screen.panes().and_then(|panes| panes.diagonals);
        if let Some(lesson) = app.lesson() {
            shown.apply_lesson_focus(lesson, screen);
        }
        // A bright cursor in the corner would pass for a safe square, until it is in use.
        if let Screen::Manual(screen) = screen
            && shown.focus.parts.is_some()
            && matches!(screen.manual.remark, Remark::Start)
            && screen.manual.cursor == Square::default()
        {
            shown.scene.cursor = None;
        }
        if matches!(screen, Screen::Quiz(_)) {
            shown.focus.parts.get_or_insert_default();
        }
        Some(shown)
    }

    /// Narrows the frame to the panes, lines and variables that the lesson's page is about.
    fn apply_lesson_focus(&mut self, lesson: &LessonScreen, screen: &Screen) {
        // A question's own panes take priority over the page's panes.
        if self.focus.parts.is_none()
            && let Some(focus) = lesson.focus()
        {
            self.focus = focus.clone();
            // Once the search moves, the running line is highlighted instead of the page's lines.
            if !lesson.is_at_start() {
                self.focus.stressed.clear();
            }
            if focus.hides_all(self.search.left_out) {
                self.headline = None;
            }
            // A variable has the name of the line that sets it, and is hidden with that line.
            for call in self.moment.state.calls.iter_mut().chain(&mut self.moment.returned) {
                call.locals.retain(|(name, _)| !focus.hidden.contains(&&**name));
            }
        }
        // The user needs the whole listing while choosing a line to switch off.
        let pointer = screen.watched().and_then(|watch| watch.interaction.pointer());
        if pointer.is_some_and(Pointer::is_on_line) {
            let parts = if self.focus.shows(Part::Code) {
                self.focus.parts.take()
            } else {
                Some(vec![Part::Code])
            };
            self.focus = Focus { parts, ..Focus::default() };
        }
    }

    /// A run of one of our searches.
    pub fn of_run(ui: Context, run: &'a Run) -> Shown<'a> {
        let at = Viewpoint { subject: run.search(), run, line: 0, by_lines: false };
        Shown::new(ui, at, if is_over(at) { ended(at) } else { at.moment() })
    }

    fn new(ui: Context, at: Viewpoint<'a>, moment: Snapshot) -> Shown<'a> {
        let search = at.run.search();
        Shown {
            ui,
            at: Some(at),
            search,
            listing: at.subject.listing(at, &ui.prefs),
            scene: Scene::for_step(search, &moment, &at.run.printed_board()),
            moment,
            cursor: Cursor::Nowhere,
            headline: None,
            focus: Focus::default(),
        }
    }

    fn watching(ui: Context, watch: &'a Watch) -> Shown<'a> {
        let at = watch.at();
        let moment = match watch.shown_question() {
            Some(asking) => asking.question.moment(),
            None if is_over(at) => ended(at),
            None if watch.interaction.pointer().is_some_and(|it| !it.is_on_line()) => {
                at.moment().without_highlights()
            }
            None => at.moment(),
        };
        let mut shown = Shown::new(ui, at, moment);
        if !watch.revealed {
            shown.listing.hide_fix();
        }
        shown.headline = watch.headline(&shown.listing);
        shown.focus.parts =
            watch.interaction.question().map(|asking| asking.question.kind.parts().to_vec());
        if let Some(asking) = watch.shown_question() {
            marks::question(&mut shown.scene, asking);
            shown.cursor = Cursor::of_answer(asking.cursor);
        } else if let Some(pointer) = watch.interaction.pointer() {
            marks::pointer(&mut shown.scene, shown.search, &shown.moment, &pointer.target);
            shown.cursor = Cursor::of_target(&pointer.target);
        } else if let Some(flaw) = at.subject.flaw(at) {
            marks::flaw(&mut shown.scene, shown.search, flaw);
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
        let search = manual.search();
        let moment = Run::snapshot_from_queens(search, manual.queens(), event);
        let mut scene = Scene::for_step(search, &moment, manual.queens());
        scene.cursor = Some(manual.cursor);
        let listing = Listing::new(search, ui.prefs.code, ui.prefs.lang);
        let (cursor, focus) = (Cursor::Square(manual.cursor), Focus::default());
        Shown { ui, at: None, search, listing, moment, scene, cursor, headline: None, focus }
    }

    /// Says what kind of arrays the frame has. Queens that are placed by hand use the default algorithm's.
    pub fn data_style(&self) -> DataStyle {
        self.at.map_or(DataStyle::ALGORITHM, |at| at.subject.data_style())
    }

    /// Whether a line is pictured, and not a whole step.
    pub fn is_by_lines(&self) -> bool {
        self.cursor.line().is_some() || self.at.is_some_and(|at| at.by_lines || at.line > 0)
    }

    /// Whether the search has ended, so that no step is pictured.
    pub fn is_over(&self) -> bool {
        self.at.is_some_and(is_over)
    }

    /// The arrays that are drawn. A pointer can go to any of them.
    pub fn arrays(&self) -> impl Iterator<Item = &Array> {
        let parts = self.focus.parts.as_deref().filter(|_| self.cursor.cell().is_none());
        let [has_pos, has_flag] =
            [Part::Pos, Part::Flag].map(|part| parts.unwrap_or(&[]).contains(&part));
        self.moment.state.arrays.iter().filter(move |array| match array.kind {
            ArrayKind::Choices => true,
            ArrayKind::Flags(BoardLine::Row | BoardLine::Column) => has_flag || !has_pos,
            _ => !has_flag && !has_pos,
        })
    }

    /// Whether neither the arrays nor the program are in view, so that nothing may speak of them.
    pub fn is_plain(&self) -> bool {
        let is_of_program = |part: &Part| {
            matches!(part, Part::Arrays | Part::Flag | Part::Code | Part::Calls | Part::Flow)
        };
        self.focus.parts.as_ref().is_some_and(|parts| !parts.iter().any(is_of_program))
    }

    pub fn cell_of(&self, array: &Array, square: Square) -> Option<ElementId> {
        array.element_of(square, self.search.order, self.search.n)
    }
}

/// A run that stops at a solution or at a mistake keeps that on the board.
fn is_over(at: Viewpoint) -> bool {
    let is_at_step = !at.by_lines && at.line == 0;
    let has_left_off = !matches!(at.run.last_event(), None | Some(Event::Solution));
    is_at_step && has_left_off && at.is_finished() && at.subject.flaw(at).is_none()
}

/// What is left once the last call has returned.
fn ended(at: Viewpoint) -> Snapshot {
    let Snapshot { state, queens, .. } = at.moment();
    let state = State { arrays: state.arrays, variables: state.variables, ..State::default() };
    Snapshot { state, queens, ..Snapshot::default() }
}
