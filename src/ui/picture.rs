//! Renders the whole screen or a single pane, and chooses a suitable size for exporting it.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::widgets::Widget;

use super::frame::Frame;
use super::pane::Pane;
use super::shown::Shown;
use super::theme::Theme;
use super::widgets::board::Scale;
use super::widgets::code::CodePane;
use super::widgets::sentence::Sentence;
use super::{ascii, screen};
use crate::app::App;
use crate::app::watchable::Origin;
use nqueens_text::msg;

/// Renders the whole screen.
pub fn render(app: &App, width: u16, height: u16) -> Frame {
    Subject::SCREEN.render(app, (width, height), false)
}

/// Returns the explanation of the current step as plain text.
pub fn sentence(app: &App) -> Option<String> {
    let shown = Shown::of(app)?;
    app.watched()?;
    let sentence = Sentence::of_step(&shown)?;
    Some(shown.ui.say(&sentence.told.text))
}

/// Returns the height of the code listing, not counting the lines that a lesson page hides.
pub fn listing_rows(app: &App) -> u16 {
    Shown::of(app).map_or(0, |shown| CodePane(&shown).height(LISTING_WIDTH))
}

/// The code listing on a slide is this many columns wide.
const LISTING_WIDTH: u16 = 62;
/// This width fits a step's number and the label of its event.
const CAPTION_WIDTH: u16 = 27;
/// This size fits the longest English explanation of a step.
const SENTENCE_SIZE: Size = Size::new(52, 4);

/// Selects what is rendered for an export: the whole screen, or a single pane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    /// This is the pane to render, or `None` for the whole screen.
    pane: Option<Pane>,
    name: &'static str,
}

impl Subject {
    pub const SCREEN: Subject = Subject { pane: None, name: "screen" };
    pub const BOARD: Subject = Subject::for_pane(Pane::Board, "board");
    pub const ALL: [Subject; 9] = [
        Subject::SCREEN,
        Subject::BOARD,
        Subject::for_pane(Pane::Data, "arrays"),
        Subject::for_pane(Pane::Code, "code"),
        Subject::for_pane(Pane::Tree, "tree"),
        Subject::for_pane(Pane::Depths, "depths"),
        Subject::for_pane(Pane::Flow, "flow"),
        Subject::for_pane(Pane::Rules, "rules"),
        Subject::for_pane(Pane::Calls, "stack"),
    ];

    const fn for_pane(pane: Pane, name: &'static str) -> Subject {
        Subject { pane: Some(pane), name }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn needs_levels(self) -> bool {
        matches!(self.pane, Some(Pane::Tree | Pane::Depths))
    }

    /// Returns true if this pane describes code that only the built-in algorithms are known to
    /// have.
    pub fn needs_our_search(self) -> bool {
        matches!(self.pane, Some(Pane::Flow | Pane::Rules))
    }

    /// Returns a size that shows the whole screen or pane. A `large` board draws its queens with
    /// block characters.
    pub fn size(self, app: &App, large: bool) -> (u16, u16) {
        let n = app.search().n;
        match self.pane {
            None if n <= 8 && app.origin() == Origin::Ours => (80, 24),
            None if n <= 16 => (120, 30),
            None => (160, 48),
            Some(Pane::Board) => {
                let square_width = if large { (32 / n as u16).clamp(2, 4) * 2 } else { 2 };
                let size = Scale(square_width).size(n);
                (size.width.max(CAPTION_WIDTH), size.height + 1)
            }
            Some(Pane::Tree) => (100, (3 * n as u16 + 5).clamp(19, 43)),
            Some(pane) => {
                let width = if pane == Pane::Data { (6 * n as u16 + 30).max(68) } else { 68 };
                (width, Shown::of(app).map_or(0, |shown| pane.height(&shown, width)))
            }
        }
    }

    /// Returns the size for an animation, in which a board has the step's explanation underneath.
    pub fn moving_size(self, app: &App) -> (u16, u16) {
        let (width, height) = self.size(app, true);
        if self == Subject::BOARD {
            (width.max(SENTENCE_SIZE.width), height + SENTENCE_SIZE.height)
        } else {
            (width, height)
        }
    }

    /// Renders the screen or pane. A board that is rendered alone gets a caption. If `is_numbered`
    /// is true, the caption is the step's number and explanation. Otherwise the caption is the
    /// pane's title and the event's label.
    pub fn render(self, app: &App, (width, height): (u16, u16), is_numbered: bool) -> Frame {
        let mut area = Rect::new(0, 0, width, height);
        let mut frame = Frame::new(area);
        frame.buffer.set_style(area, Theme::of(&app.prefs).page);
        if let Some(pane) = self.pane
            && let Some(shown) = Shown::of(app)
        {
            if let (Pane::Board, Some(watch), Some(sentence)) =
                (pane, app.watched(), Sentence::of_step(&shown))
            {
                let caption;
                [caption, area] =
                    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
                let title = if is_numbered {
                    msg!("status.step", step = watch.run().steps())
                } else {
                    msg!("pane.board")
                };
                let event_label = sentence.word();
                let mut border = shown.ui.pane(&shown.ui.say(&title));
                if is_numbered {
                    let below;
                    [area, below] = Layout::vertical([
                        Constraint::Fill(1),
                        Constraint::Length(SENTENCE_SIZE.height),
                    ])
                    .areas(area);
                    sentence.render(below, &mut frame.buffer);
                } else {
                    border = border.title(event_label.into_right_aligned_line());
                }
                border.render(caption, &mut frame.buffer);
            }
            pane.draw(app, Some(&shown), area, &mut frame);
        } else {
            screen::draw(app, &mut frame);
        }
        if app.prefs.ascii {
            ascii::convert_to_ascii(&mut frame.buffer);
        }
        frame
    }
}
