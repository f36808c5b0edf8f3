//! Describes the screen for a browser. Prose is given as text and choices, which the browser wraps
//! and scrolls. Only the [`Stage`] is drawn in cells.

mod block;
mod dialog;
mod lesson;
mod question;
mod stage;

pub use block::{Block, Choice, Field, FieldKind, RichText, Target, TextRun};
pub use dialog::{Dialog, grouped};
pub use stage::Stage;

use ratatui::style::Style;
use ratatui::text::Span;

use super::context::UiContext;
use super::plan::{BodyPanes, FrameContents};
use super::screen::{counters_bar, current_caption};
use super::shown::ShownState;
use super::spoken;
use super::widgets::header::{Header, HeaderDetail};
use super::widgets::headline;
use super::widgets::timeline::Timeline;
use crate::app::keys::KeyScope;
use crate::app::screens::Screen;
use crate::app::watchable::Headline;
use crate::app::{Action, App};
use crate::classroom::View;
use crate::drawing::Rgb;

/// A window with room for fewer characters than this leaves out the total number of steps.
const WIDTH_FOR_LONG_STATUS: u16 = 70;
/// The menu button and the status take about this many characters of the header.
const STATUS_WIDTH: u16 = 50;
const MIN_TITLE_WIDTH: u16 = 18;
/// The timeline marks the solutions as if it had this many cells.
const TIMELINE_CELLS: u16 = 72;

#[derive(Default)]
pub struct Document {
    pub title: RichText,
    pub status: RichText,
    /// The lesson's text, the question or the score.
    pub prose: Vec<Block>,
    /// The verdict and the tabs, which go above the stage.
    pub banner: Vec<Block>,
    pub has_stage: bool,
    pub caption: RichText,
    pub notice: RichText,
    /// The counters, or the progress of a long jump.
    pub counters: RichText,
    pub timeline: Option<TimelineState>,
    pub dialog: Option<Dialog>,
    /// What has just happened, for a screen reader.
    pub announcement: String,
}

#[derive(serde::Serialize)]
pub struct TimelineState {
    /// The numbers are floating-point because JavaScript has no other kind.
    pub position: f64,
    pub last: f64,
    pub solutions: Vec<f64>,
}

impl Document {
    /// Describes the screen for a window in which a line holds about `width` characters.
    pub fn new(app: &App, width: u16) -> Document {
        let ui = UiContext::of(app);
        let shown = ShownState::of(app);
        let dialog = dialog::open_dialog(app, shown.as_ref());
        let mut document = Document { dialog, ..Document::default() };
        if let Some(notice) = &app.notice {
            document.notice = RichText::from_message(ui, notice, ui.theme.warning);
        }
        let mut question = Vec::new();
        if let (Some(screen), Some(shown)) = (app.screen(), &shown) {
            document.add_scene(app, screen, shown, width);
            question = question::blocks(screen, shown);
        }
        if let Some(lesson) = app.lesson() {
            document.prose.push(lesson::heading(ui, lesson));
            // A question about the search takes the place of the page's text.
            if question.is_empty() {
                document.prose.extend(lesson::text(ui, lesson.current_page()));
                document.prose.extend(lesson::multiple_choice(ui, lesson));
            }
        }
        document.prose.extend(question);
        document
    }

    fn add_scene(&mut self, app: &App, screen: &Screen, shown: &ShownState, width: u16) {
        let ui = shown.ui;
        let plan = FrameContents::without_prose(app, Some(shown), width);
        let detail = plan.header.unwrap_or(HeaderDetail::Full);
        let header = Header { ui, screen, title_width: width, detail };
        self.has_stage = true;
        self.title =
            header.title(width.saturating_sub(STATUS_WIDTH).max(MIN_TITLE_WIDTH).into()).into();
        self.status = header.status(width < WIDTH_FOR_LONG_STATUS).into();
        if let Some(headline) = &shown.headline {
            self.banner = headline_blocks(ui, headline);
        }
        if screen.panes().is_some_and(|panes| panes.view != View::Main)
            && shown.focus.panes.is_none()
        {
            self.banner.push(view_tabs(app));
        }

        let (has_caption, has_counters) = match &plan.body {
            BodyPanes::Single(_) | BodyPanes::Split(_) => (false, false),
            BodyPanes::Listed(panes) => (panes.has_sentence, panes.has_counters),
            BodyPanes::View(_) => (true, true),
            BodyPanes::Recursion(panes) => (true, panes.has_counters),
        };
        let mut caption = None;
        if has_caption && !app.key_scopes().contains(&KeyScope::Gallery) {
            caption = current_caption(screen, shown, &plan);
        }
        self.announcement = spoken::describe_step(screen, shown, caption.as_ref());
        if let Some(pane) = caption {
            let text = RichText::from_message(ui, &pane.caption.text, ui.theme.page);
            self.caption = badge(pane.badge_span()).followed_by(text);
        }
        if let Some(text) = stage::gallery(app).and_then(|gallery| gallery.caption()) {
            self.caption = RichText::from_message(ui, &text, ui.theme.page);
            return;
        }
        if has_counters && let Some(bar) = counters_bar(screen, shown) {
            self.counters = bar.unpadded_line().into();
        }
        let Some(watch) = screen.watch_screen() else { return };
        let timeline = Timeline { ui, player: &watch.player };
        if let Some(progress) = timeline.seek_progress_line(app.jump_seconds_left()) {
            self.counters = progress.into();
        }
        if has_counters
            && !watch.has_question()
            && let Some(last) = watch.player.last_position()
        {
            let solutions = timeline.solution_steps_to_mark(TIMELINE_CELLS);
            self.timeline = Some(TimelineState {
                position: watch.player.position() as f64,
                last: last as f64,
                solutions: solutions.iter().map(|&step| step as f64).collect(),
            });
        }
    }
}

fn badge(padded: Span) -> RichText {
    RichText::styled(padded.content.trim(), padded.style)
}

fn headline_blocks(ui: UiContext, headline: &Headline) -> Vec<Block> {
    let text = RichText::from_message(ui, &headline.text, ui.theme.page);
    let mut blocks = vec![Block::Paragraph(badge(headline::badge(ui, headline)).followed_by(text))];
    for note in [&headline.remark, &headline.hint].into_iter().flatten() {
        blocks.push(Block::Paragraph(RichText::from_message(ui, note, ui.theme.warning)));
    }
    blocks
}

/// Returns a choice for each view of the screen.
pub fn view_tabs(app: &App) -> Block {
    let Some((screen, panes)) = app.screen().and_then(|screen| Some((screen, screen.panes()?)))
    else {
        return Block::Row(Vec::new());
    };
    let tab = |&view: &View| {
        let name = app.prefs.lang.get(&format!("view.{}", view.into_str()));
        Choice::action(name, Action::ShowView(view)).selected_if(view == panes.view)
    };
    Block::Row(screen.views().iter().map(tab).collect())
}

pub fn page_style(app: &App) -> Style {
    UiContext::of(app).theme.page
}

pub fn background_colour(app: &App) -> Rgb {
    UiContext::of(app).background_colour()
}

/// Converts a text in which backticks enclose code.
pub fn prose(app: &App, text: &str) -> RichText {
    let ui = UiContext::of(app);
    RichText::from_prose(ui, text, ui.theme.page)
}
