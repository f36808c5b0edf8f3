//! Says which panes and bars each screen wants. The layout then decides where they go.
//!
//! Each kind of screen has a function here, and a lesson adjusts the plan of its page's screen. The
//! layout sees only the plan, so the layout cannot tell a lesson or a program from any other
//! screen.

use super::context::UiContext;
use super::pane::Pane;
use super::shown::ShownState;
use super::widgets::header::HeaderDetail;
use super::widgets::lesson::LessonText;
use crate::app::App;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::SubjectKind;
use crate::classroom::{PaneKind, View};

/// The left and right margins of a line of text take this many columns together.
const TEXT_MARGINS: u16 = 2;
/// This many rows fit a lesson's title and four lines of text, so that the board starts at the same
/// row on most pages.
const LESSON_ROWS: u16 = 5;
/// From this window width, the main view also shows the call stack.
const WIDTH_FOR_CALLS: u16 = 152;
/// Below this window width, the long sentence that explains a program's bug needs a third row.
const WIDTH_FOR_SHORT_SENTENCE: u16 = 110;
/// From this window width, a student's source code gets extra room beside the board.
const WIDTH_FOR_LONG_CODE_LINES: u16 = 150;
const LONG_CODE_LINES_COLUMNS: u16 = 104;

/// Lists the panes and bars that one frame should show.
pub struct FrameContents<'a> {
    /// This is the level of detail of the top line, or `None` if the top line is blank.
    pub header: Option<HeaderDetail>,
    /// This pane spans the window under the top line. The number is the pane's height in rows.
    pub banner: Option<(Pane, u16)>,
    pub body: BodyPanes<'a>,
    /// If this is true, a welcome message is shown before the first step, in place of an
    /// explanation.
    pub has_welcome: bool,
    pub has_key_hints: bool,
}

/// Describes the panes between the bars at the top and the bottom of the window.
pub enum BodyPanes<'a> {
    /// One pane fills the body.
    Single(Pane),
    /// Two panes share the body equally.
    Split([Pane; 2]),
    Listed(LessonOrQuizPanes<'a>),
    View(ViewPanes<'a>),
    Recursion(RecursionPanes<'a>),
}

/// Describes the screen for a program that has no board.
pub struct RecursionPanes<'a> {
    pub shown: &'a ShownState<'a>,
    pub has_tree: bool,
    pub has_grid: bool,
    /// The other panes, with the most important first.
    pub panes: Vec<Pane>,
    pub has_tabs: bool,
    pub has_counters: bool,
}

/// Describes a screen with the board and an exact list of panes, which a lesson page or a question
/// has chosen.
pub struct LessonOrQuizPanes<'a> {
    pub shown: &'a ShownState<'a>,
    /// These panes go beside the board. The most important pane is first.
    pub panes: Vec<Pane>,
    /// The pane that shows a question or a quiz's score, if any. It is laid out together with the
    /// board and `panes`.
    pub question: Option<Pane>,
    pub has_sentence: bool,
    pub has_counters: bool,
    /// If the window is too short to show this pane normally, the pane fills the body and the board
    /// is hidden.
    pub solo_pane: Option<Pane>,
}

/// Describes a screen with the board and a view's panes. The layout shows as many of the panes as
/// fit.
pub struct ViewPanes<'a> {
    pub shown: &'a ShownState<'a>,
    pub view: View,
    /// The view's main pane, such as the search tree in the tree view.
    pub primary: Option<Pane>,
    /// This pane goes beside or under the primary pane.
    pub secondary: Option<Pane>,
    /// If this is true, a tall window also shows the search tree under the primary pane.
    pub has_extra_tree: bool,
    /// These panes may fill the rows under the board. The first pane that fits is shown.
    pub under_board: Vec<Pane>,
    pub arrays: ArraysPriority,
    /// If this is true, the arrays may span the window under the board, instead of going beside the
    /// board.
    pub allows_arrays_below: bool,
    /// If this is true, a narrow window with room for only one pane shows the arrays instead of the
    /// primary pane.
    pub narrow_shows_arrays: bool,
    /// The board must leave this many columns for the other panes.
    pub side_columns: u16,
    /// In the main view, the board leaves this many columns for the other panes. The bars are
    /// positioned from this number, so that they do not move when the view changes.
    pub main_side_columns: u16,
    pub tabs: Option<TabsPosition>,
    pub sentence_rows: u16,
    /// If this is true, the counters may take the last rows beside the board.
    pub allows_counters_beside: bool,
    /// If this is true, spare rows go to the step's explanation and to a gap above the explanation.
    pub has_spacious_footer: bool,
}

/// Says how the arrays share the room beside the board with the primary pane.
#[derive(Clone, Copy, PartialEq)]
pub enum ArraysPriority {
    Hidden,
    /// The arrays are shown in full. If there is not room for the primary pane as well, the primary
    /// pane is left out.
    High,
    /// The arrays use a more compact arrangement to make room for the primary pane. If that is not
    /// enough, the arrays are left out.
    Low,
    /// The arrays get only the rows that the primary pane can spare, and scroll if they need more.
    /// A code pane keeps at least half of the available height.
    Scrolling,
}

/// Says where the tabs that name the views go.
#[derive(Clone, Copy, PartialEq)]
pub enum TabsPosition {
    /// The tabs get a row of their own, unless that row would shrink the board.
    OwnRow,
    /// The tabs go in the header, between the title and the step number. They are hidden if the
    /// window is too narrow.
    InHeader,
}

impl<'a> FrameContents<'a> {
    /// Chooses the panes and bars for a window that is `width` columns wide. `shown` is `None` on a
    /// lesson page that has no board.
    pub fn new(app: &App, shown: Option<&'a ShownState<'a>>, width: u16) -> FrameContents<'a> {
        let mut plan = FrameContents::for_scene(app, shown, width);
        match app.lesson() {
            Some(lesson) if lesson.is_slide => plan.remove_bars_for_slide(),
            Some(lesson) => {
                let width = width.saturating_sub(TEXT_MARGINS);
                plan.add_lesson_text(lesson, UiContext::of(app), shown, width);
            }
            None => {}
        }
        plan
    }

    /// Chooses the panes for a web page, where the browser lays out the lesson's text and any
    /// question.
    #[cfg(any(target_family = "wasm", test))]
    pub fn without_prose(
        app: &App,
        shown: Option<&'a ShownState<'a>>,
        width: u16,
    ) -> FrameContents<'a> {
        let mut plan = FrameContents::for_scene(app, shown, width);
        if let BodyPanes::Listed(listed) = &mut plan.body {
            listed.question = None;
        }
        plan
    }

    fn for_scene(app: &App, shown: Option<&'a ShownState<'a>>, width: u16) -> FrameContents<'a> {
        let mut plan = match (app.screen(), shown) {
            (Some(screen), Some(shown)) => FrameContents::for_screen(screen, shown, width),
            _ => FrameContents {
                header: None,
                ..FrameContents::with_body(BodyPanes::Single(Pane::Choices))
            },
        };
        if let Some(lesson) = app.lesson() {
            plan.adjust_for_lesson(lesson);
        }
        plan
    }

    fn with_body(body: BodyPanes<'a>) -> FrameContents<'a> {
        let header = Some(HeaderDetail::Full);
        FrameContents { header, banner: None, body, has_welcome: false, has_key_hints: true }
    }

    fn for_screen(screen: &Screen, shown: &'a ShownState<'a>, width: u16) -> FrameContents<'a> {
        if let Screen::Compare(_) = screen {
            return FrameContents::with_body(BodyPanes::Split([Pane::Side(0), Pane::Side(1)]));
        }
        if !shown.has_board() {
            let view = screen.panes().map_or(View::Main, |panes| panes.view);
            return FrameContents::with_body(BodyPanes::Recursion(recursion_panes(shown, view)));
        }
        if let Some(parts) = &shown.focus.panes {
            return FrameContents::with_body(BodyPanes::Listed(lesson_or_quiz_panes(
                shown,
                parts,
                question_pane(screen),
            )));
        }
        let Some(watch) = screen.watch_screen() else {
            return FrameContents::with_body(BodyPanes::View(manual_play_panes(shown, width)));
        };
        // The diagonals' pane replaces the view's own panes, and is laid out like the main view.
        let view = if watch.panes.diagonals.is_some() { View::Main } else { watch.panes.view };
        let body = |panes| FrameContents::with_body(BodyPanes::View(panes));
        match watch.subject_kind() {
            SubjectKind::BuiltIn => FrameContents {
                has_welcome: true,
                ..body(panes_for_built_in_search(shown, view, width))
            },
            SubjectKind::Printed => body(replay_panes(shown, view, width)),
            SubjectKind::Traced | SubjectKind::Recursive => {
                body(traced_program_panes(shown, view, width))
            }
        }
    }

    fn adjust_for_lesson(&mut self, lesson: &LessonScreen) {
        self.has_welcome = false;
        if let BodyPanes::Listed(_) = self.body {
            self.header = Some(HeaderDetail::Brief);
        }
        if let BodyPanes::View(panes) = &mut self.body {
            panes.has_spacious_footer = false;
            if panes.tabs.is_some() {
                panes.tabs = Some(TabsPosition::InHeader);
            }
            // A lesson page shows code only if the page asks for code.
            let is_about_code = lesson.current_page().program().is_some();
            if panes.view == View::Main && panes.primary == Some(Pane::Code) && !is_about_code {
                panes.primary = None;
                panes.secondary = None;
            }
        }
    }

    fn remove_bars_for_slide(&mut self) {
        self.header = None;
        self.has_key_hints = false;
        match &mut self.body {
            BodyPanes::View(panes) => panes.tabs = None,
            BodyPanes::Recursion(panes) => panes.has_tabs = false,
            _ => {}
        }
    }

    /// Puts the page's text above the scene, and the page's multiple-choice options beside the
    /// board.
    fn add_lesson_text(
        &mut self,
        lesson: &LessonScreen,
        ui: UiContext,
        shown: Option<&ShownState>,
        width: u16,
    ) {
        let mut pane = Pane::Lesson;
        let mut rows = LessonText { ui, lesson }.height(width);
        if let BodyPanes::Listed(listed) = &mut self.body {
            // A question about the search takes the place of the page's text.
            if let Some(question) = listed.question.take() {
                pane = question;
                rows = question.height(listed.shown, width);
            }
            let has_no_parts = listed.shown.focus.panes.as_ref().is_some_and(Vec::is_empty);
            if has_no_parts && lesson.current_page().choice.is_some() {
                listed.panes = vec![Pane::Choices];
            }
        }
        if let BodyPanes::Recursion(panes) = &mut self.body
            && panes.shown.focus.panes.is_some()
            && lesson.current_page().choice.is_some()
        {
            panes.panes = vec![Pane::Choices];
        }
        if shown.is_some() {
            rows = rows.max(LESSON_ROWS);
        }
        self.banner = Some((pane, rows));
    }
}

fn question_pane(screen: &Screen) -> Option<Pane> {
    match screen {
        Screen::Quiz(quiz) if quiz.shows_score() => Some(Pane::Score),
        Screen::Quiz(_) => Some(Pane::Question),
        Screen::Watch(watch) if watch.has_question() => Some(Pane::Question),
        _ => None,
    }
}

fn lesson_or_quiz_panes<'a>(
    shown: &'a ShownState<'a>,
    parts: &[PaneKind],
    question: Option<Pane>,
) -> LessonOrQuizPanes<'a> {
    let mut panes: Vec<Pane> =
        parts.iter().filter_map(|&part| pane_for_kind(part, shown)).collect();
    if shown.scene.diagonals.is_some() {
        panes.push(Pane::Diagonals);
    }
    LessonOrQuizPanes {
        shown,
        panes,
        question,
        // The step's explanation would reveal the answer, and the feedback on the answer needs the
        // room.
        has_sentence: question.is_none(),
        has_counters: parts.contains(&PaneKind::Counters),
        solo_pane: if parts == [PaneKind::Setup] { Some(Pane::Setup) } else { None },
    }
}

fn pane_for_kind(part: PaneKind, shown: &ShownState) -> Option<Pane> {
    match part {
        PaneKind::Arrays | PaneKind::Pos | PaneKind::Flag => Some(Pane::Data),
        PaneKind::Code => Some(Pane::Code),
        PaneKind::Setup => Some(Pane::Setup),
        PaneKind::Printing => Some(Pane::Printing),
        PaneKind::Calls => Some(Pane::Calls),
        PaneKind::Output => Some(Pane::Output),
        PaneKind::Tree if !shown.has_board() => None,
        PaneKind::Tree if shown.search.fills_rows_or_columns_in_turn() => Some(Pane::Tree),
        PaneKind::Flow => Some(Pane::Flow),
        PaneKind::Rules => Some(Pane::Rules),
        PaneKind::Tree | PaneKind::Counters => None,
    }
}

/// Chooses the panes for a view of a built-in search. The other screens start from these panes.
fn panes_for_built_in_search<'a>(
    shown: &'a ShownState<'a>,
    view: View,
    width: u16,
) -> ViewPanes<'a> {
    let has_tree = shown.search.fills_rows_or_columns_in_turn();
    let has_diagonals = shown.scene.diagonals.is_some();
    let (primary, secondary) = match view {
        View::Main if has_diagonals => (Some(Pane::Diagonals), None),
        View::Main if width < WIDTH_FOR_CALLS => (Some(Pane::Code), None),
        View::Main | View::Code => (Some(Pane::Code), Some(Pane::Calls)),
        View::Tree if has_tree => (Some(Pane::Tree), None),
        View::Calls | View::Tree => (Some(Pane::Calls), Some(Pane::Code)),
        View::Flow => (Some(Pane::Flow), Some(Pane::Calls)),
        View::Rules => (Some(Pane::Rules), Some(Pane::Code)),
        View::Board => (None, None),
    };
    // The user cannot follow single lines, or see which lines are switched off, without the code.
    let is_about_lines = shown.is_stepping_by_line() || shown.cursor.line().is_some();
    let needs_code = is_about_lines || !shown.search.left_out.is_empty();
    let arrays = match view {
        View::Main if has_diagonals || needs_code => ArraysPriority::Low,
        View::Main => ArraysPriority::High,
        View::Flow | View::Rules => ArraysPriority::Low,
        View::Code | View::Calls | View::Tree | View::Board => ArraysPriority::Hidden,
    };
    let main_side_columns = match width {
        120.. => 69,
        80.. => 45,
        _ => 24,
    };
    let is_main = view == View::Main;
    let is_plain_main = is_main && !is_about_lines && !has_diagonals;
    ViewPanes {
        shown,
        view,
        primary,
        secondary,
        has_extra_tree: has_tree && secondary.is_some() && !is_main,
        under_board: if primary == Some(Pane::Tree) { vec![Pane::Depths] } else { Vec::new() },
        arrays,
        allows_arrays_below: true,
        narrow_shows_arrays: is_plain_main || shown.cursor.element().is_some(),
        side_columns: match view {
            View::Tree => width * 5 / 8,
            View::Flow => main_side_columns.max(Pane::Flow.min_width() + TEXT_MARGINS),
            _ => main_side_columns,
        },
        main_side_columns,
        // The tabs appear once the user has left the main view.
        tabs: if is_main { None } else { Some(TabsPosition::OwnRow) },
        sentence_rows: 2,
        allows_counters_beside: true,
        has_spacious_footer: is_main,
    }
}

/// Chooses the panes for a program that has no board, from the lesson page's list or from the view.
fn recursion_panes<'a>(shown: &'a ShownState<'a>, view: View) -> RecursionPanes<'a> {
    let listed = shown.focus.panes.as_ref();
    let panes = match (listed, view) {
        (Some(parts), _) => parts.iter().filter_map(|&part| pane_for_kind(part, shown)).collect(),
        (None, View::Tree) => Vec::new(),
        (None, View::Calls) => vec![Pane::Code, Pane::Calls, Pane::Output],
        (None, _) => vec![Pane::Code, Pane::Data, Pane::Output],
    };
    let has_recursion = shown.call_tree().is_some_and(|view| !view.tree.steps.is_empty());
    let wants_tree = listed.is_some() || matches!(view, View::Main | View::Tree);
    RecursionPanes {
        shown,
        has_tree: panes.is_empty() || (wants_tree && has_recursion),
        has_grid: shown.large_grid().is_some()
            && (listed.is_some() || matches!(view, View::Main | View::Code)),
        panes,
        has_tabs: listed.is_none() && view != View::Main,
        has_counters: listed.is_none_or(|parts| parts.contains(&PaneKind::Counters)),
    }
}

/// Chooses the panes for placing queens by hand.
fn manual_play_panes<'a>(shown: &'a ShownState<'a>, width: u16) -> ViewPanes<'a> {
    let mut panes = panes_for_built_in_search(shown, View::Main, width);
    if panes.primary == Some(Pane::Code) {
        panes.primary = Some(Pane::Rules);
        panes.secondary = None;
    }
    panes
}

/// Chooses the panes for a replay of the steps that a student's program has printed.
fn replay_panes<'a>(shown: &'a ShownState<'a>, view: View, width: u16) -> ViewPanes<'a> {
    let mut panes = panes_for_built_in_search(shown, view, width);
    if panes.primary == Some(Pane::Code) {
        panes.secondary = None;
    }
    panes.has_extra_tree = false;
    if panes.arrays != ArraysPriority::Hidden {
        panes.arrays = ArraysPriority::Scrolling;
    }
    panes.narrow_shows_arrays = shown.cursor.element().is_some();
    // A student's lines are longer than the lines of the built-in listings.
    if width >= WIDTH_FOR_LONG_CODE_LINES {
        panes.main_side_columns = LONG_CODE_LINES_COLUMNS;
    }
    match view {
        View::Code => panes.side_columns = width * 2 / 3,
        View::Tree => {}
        _ => panes.side_columns = panes.main_side_columns,
    }
    if width < WIDTH_FOR_SHORT_SENTENCE {
        panes.sentence_rows = 3;
    }
    panes.has_spacious_footer = false;
    panes.allows_counters_beside = false;
    panes
}

/// Chooses the panes for a student's traced program, which has the call stack and the output as
/// well as the panes of a replay.
fn traced_program_panes<'a>(shown: &'a ShownState<'a>, view: View, width: u16) -> ViewPanes<'a> {
    let mut panes = replay_panes(shown, view, width);
    if view == View::Calls {
        panes.secondary = Some(Pane::Output);
        panes.arrays = ArraysPriority::Scrolling;
    } else if panes.primary == Some(Pane::Code) && width >= WIDTH_FOR_CALLS {
        panes.secondary = Some(Pane::Calls);
    }
    panes.under_board.push(Pane::Output);
    panes.allows_arrays_below = false;
    panes
}
