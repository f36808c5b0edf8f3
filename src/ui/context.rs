//! What every widget is given: the theme, the language, and the ways that text and panes look.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders};

use super::theme::{Theme, mark};
use crate::app::{App, Prefs, ThemeName};
use crate::drawing::{Palette, Point, Rgb, rgb_from_hex};
use nqueens_text::{Message, NO_BREAK_SPACE, msg, wrap_tagged};

/// Where nothing says what the page's colour is.
const DARK_PAGE: Rgb = rgb_from_hex(0x16171c);

#[derive(Clone, Copy)]
pub struct Context {
    pub theme: &'static Theme,
    pub palette: &'static Palette,
    pub prefs: Prefs,
    /// Has each cell of the arrays drawn in a colour that names it, to find what was clicked.
    pub is_picking: bool,
}

impl Context {
    pub fn of(app: &App) -> Context {
        Context::new(app.display_prefs())
    }

    pub fn new(prefs: Prefs) -> Context {
        let mut ui = Context {
            theme: Theme::of(&prefs),
            palette: &Palette::DEFAULT,
            prefs,
            is_picking: false,
        };
        if prefs.theme == ThemeName::Projector {
            ui.palette = &Palette::PROJECTOR;
        } else if !prefs.surface.has_true_colour && ui.cell_size().is_none() {
            ui.palette = &Palette::BASIC;
        }
        ui
    }

    /// In pixels. `None` where the board and the tree are drawn in cells.
    pub fn cell_size(self) -> Option<Point> {
        let (width, height) = self.prefs.surface.cell?;
        (self.theme.has_colour && !self.prefs.ascii).then_some((width.into(), height.into()))
    }

    pub fn page_colour(self) -> Rgb {
        match self.theme.page.bg {
            Some(Color::Rgb(red, green, blue)) => [red, green, blue],
            _ => self.prefs.surface.background.unwrap_or(DARK_PAGE),
        }
    }

    pub fn word(self, key: &str) -> &'static str {
        self.prefs.lang.get(key)
    }

    /// The title of a pane whose indices count from 0, which it says if the board does not.
    pub fn counted_from_zero(self, key: &str) -> String {
        match self.prefs.base {
            0 => self.word(key).to_owned(),
            _ => self.say(&msg!("pane.from-zero", title = msg!(key))),
        }
    }

    pub fn say(self, message: &Message) -> String {
        message.text(self.prefs.lang)
    }

    /// A message in lines of at most `width`, with the colour and the mark of each line of the
    /// board that it speaks of.
    pub fn wrapped(self, message: &Message, style: Style, width: u16) -> Vec<Line<'static>> {
        self.wrapped_after(Span::default(), message, style, width)
    }

    /// The same, with an unbroken `opening` before it.
    pub fn wrapped_after(
        self,
        opening: Span,
        message: &Message,
        style: Style,
        width: u16,
    ) -> Vec<Line<'static>> {
        let mut characters: Vec<_> = opening
            .content
            .chars()
            .map(|c| (if c == ' ' { NO_BREAK_SPACE } else { c }, opening.style))
            .collect();
        if !characters.is_empty() {
            characters.push((' ', style));
        }
        for fragment in message.fragments(self.prefs.lang) {
            let style = fragment.line.map_or(style, |line| self.theme.line(line));
            let mark = fragment
                .line
                .map(|line| format!("{}{NO_BREAK_SPACE}", mark(line)))
                .unwrap_or_default();
            characters.extend(mark.chars().chain(fragment.text.chars()).map(|c| (c, style)));
        }
        wrap_tagged(characters, width.into()).iter().map(|line| spans(line)).collect()
    }

    /// A pane is a rule with its title, and no box: the room goes to what is in it.
    pub fn pane(self, title: &str) -> Block<'static> {
        let title = Span::styled(format!("{title} "), self.on_border(self.theme.dim.bold()));
        Block::new().borders(Borders::TOP).border_style(self.theme.faint).title(title)
    }

    /// A remark at the right end of a pane's rule.
    pub fn aside(self, text: &str, style: Style) -> Line<'static> {
        Line::from(Span::styled(format!(" {text}"), self.on_border(style))).right_aligned()
    }

    /// `style`, without the colour of the border showing through.
    pub fn on_border(self, style: Style) -> Style {
        Style::new().fg(self.theme.page.fg.unwrap_or_default()).patch(style)
    }
}

fn spans(characters: &[(char, Style)]) -> Line<'static> {
    let span = |run: &[(char, Style)]| {
        let text: String =
            run.iter().map(|&(c, _)| if c == NO_BREAK_SPACE { ' ' } else { c }).collect();
        Span::styled(text, run[0].1)
    };
    characters.chunk_by(|a, b| a.1 == b.1).map(span).collect()
}
