//! The screen, or one pane alone, at the size that suits a file.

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

/// The whole screen.
pub fn render(app: &App, width: u16, height: u16) -> Frame {
    Subject::SCREEN.render(app, (width, height), false)
}

/// The sentence that is on screen, as text.
pub fn sentence(app: &App) -> Option<String> {
    let shown = Shown::of(app)?;
    app.watched().and(Sentence::of_step(&shown)).map(|it| shown.ui.say(&it.told.text))
}

/// The rows that the listing takes, without the lines that a lesson's page leaves out.
pub fn listing_rows(app: &App) -> u16 {
    Shown::of(app).map_or(0, |shown| CodePane(&shown).height(LISTING_WIDTH))
}

/// What a slide gives its listing.
const LISTING_WIDTH: u16 = 62;
/// Holds a step's number and its word.
const CAPTION_WIDTH: u16 = 27;
/// Holds the longest sentence in English.
const SENTENCE: Size = Size::new(52, 4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject(Option<Pane>, &'static str);

impl Subject {
    pub const SCREEN: Subject = Subject(None, "screen");
    pub const BOARD: Subject = Subject(Some(Pane::Board), "board");
    pub const ALL: [Subject; 9] = [
        Subject::SCREEN,
        Subject::BOARD,
        Subject(Some(Pane::Data), "arrays"),
        Subject(Some(Pane::Code), "code"),
        Subject(Some(Pane::Tree), "tree"),
        Subject(Some(Pane::Depths), "depths"),
        Subject(Some(Pane::Flow), "flow"),
        Subject(Some(Pane::Rules), "rules"),
        Subject(Some(Pane::Calls), "stack"),
    ];

    pub fn name(self) -> &'static str {
        self.1
    }

    pub fn needs_levels(self) -> bool {
        matches!(self.0, Some(Pane::Tree | Pane::Depths))
    }

    /// Whether it tells of the parts that only our own searches are known to have.
    pub fn needs_our_search(self) -> bool {
        matches!(self.0, Some(Pane::Flow | Pane::Rules))
    }

    /// A size that shows all of it. A `large` board has block-art queens.
    pub fn size(self, app: &App, large: bool) -> (u16, u16) {
        let n = app.search().n;
        match self.0 {
            None if n <= 8 && app.origin() == Origin::Ours => (80, 24),
            None if n <= 16 => (120, 30),
            None => (160, 48),
            Some(Pane::Board) => {
                let size = Scale(if large { (32 / n as u16).clamp(2, 4) * 2 } else { 2 }).size(n);
                (size.width.max(CAPTION_WIDTH), size.height + 1)
            }
            Some(Pane::Tree) => (100, (3 * n as u16 + 5).clamp(19, 43)),
            Some(pane) => {
                let width = if pane == Pane::Data { (6 * n as u16 + 30).max(68) } else { 68 };
                (width, Shown::of(app).map_or(0, |shown| pane.height(&shown, width)))
            }
        }
    }

    /// The same for a moving picture, in which a board has its sentence under it.
    pub fn moving_size(self, app: &App) -> (u16, u16) {
        let (width, height) = self.size(app, true);
        if self == Subject::BOARD {
            (width.max(SENTENCE.width), height + SENTENCE.height)
        } else {
            (width, height)
        }
    }

    /// A board alone has a caption: with `numbered` its step and its sentence, and else its name and
    /// its word.
    pub fn render(self, app: &App, (width, height): (u16, u16), numbered: bool) -> Frame {
        let mut area = Rect::new(0, 0, width, height);
        let mut frame = Frame::new(area);
        frame.buffer.set_style(area, Theme::of(&app.prefs).page);
        if let Some(pane) = self.0
            && let Some(shown) = Shown::of(app)
        {
            if let (Pane::Board, Some(watch), Some(sentence)) =
                (pane, app.watched(), Sentence::of_step(&shown))
            {
                let caption;
                [caption, area] =
                    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
                let title = if numbered {
                    msg!("status.step", step = watch.run().steps())
                } else {
                    msg!("pane.board")
                };
                let word = sentence.word();
                let mut rule = shown.ui.pane(&shown.ui.say(&title));
                if numbered {
                    let below;
                    [area, below] = Layout::vertical([
                        Constraint::Fill(1),
                        Constraint::Length(SENTENCE.height),
                    ])
                    .areas(area);
                    sentence.render(below, &mut frame.buffer);
                } else {
                    rule = rule.title(word.into_right_aligned_line());
                }
                rule.render(caption, &mut frame.buffer);
            }
            pane.draw(app, Some(&shown), area, &mut frame);
        } else {
            screen::draw(app, &mut frame);
        }
        if app.prefs.ascii {
            ascii::convert(&mut frame.buffer);
        }
        frame
    }
}
