//! Gives every widget the theme, the language, and helpers that style text and panes.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders};

use super::theme::{Theme, board_line_symbol};
use crate::app::{App, Prefs, ThemeName};
use crate::drawing::{Palette, Point, Rgb, TreePalette, rgb_from_hex};
use nqueens_text::{
    Message, MessageFragment, NO_BREAK_SPACE, msg, split_at_backticks, wrap_tagged,
};

/// This background colour is assumed if neither the theme nor the terminal specifies a background.
const DEFAULT_BACKGROUND: Rgb = rgb_from_hex(0x16171c);

#[derive(Clone, Copy)]
pub struct UiContext {
    pub theme: &'static Theme,
    pub palette: &'static Palette,
    pub prefs: Prefs,
    /// If this is true, each array element is drawn in a colour that encodes its identity, so that
    /// a click can be mapped to an element.
    pub is_hit_testing: bool,
}

impl UiContext {
    pub fn of(app: &App) -> UiContext {
        UiContext::new(app.display_prefs())
    }

    pub fn new(prefs: Prefs) -> UiContext {
        let mut ui = UiContext {
            theme: Theme::of(&prefs),
            palette: &Palette::DEFAULT,
            prefs,
            is_hit_testing: false,
        };
        if prefs.theme == ThemeName::Projector {
            ui.palette = &Palette::PROJECTOR;
        } else if prefs.theme == ThemeName::Mono {
            ui.palette = &Palette::PRINT;
        } else if !prefs.surface.has_true_colour && ui.cell_size().is_none() {
            ui.palette = &Palette::BASIC;
        }
        ui
    }

    /// Returns the size of a terminal cell in pixels, or `None` if the board and the tree are drawn
    /// as text instead of as images.
    pub fn cell_size(self) -> Option<Point> {
        let (width, height) = self.prefs.surface.cell_pixels?;
        let allows_images = self.theme.has_colour || self.prefs.surface.is_file;
        if !allows_images || self.prefs.ascii {
            return None;
        }
        Some((width.into(), height.into()))
    }

    pub fn background_colour(self) -> Rgb {
        match self.theme.page.bg {
            Some(Color::Rgb(red, green, blue)) => [red, green, blue],
            // An exported picture without colour is meant for paper.
            _ if !self.theme.has_colour && self.prefs.surface.is_file => rgb_from_hex(0xffffff),
            _ => self.prefs.surface.background.unwrap_or(DEFAULT_BACKGROUND),
        }
    }

    pub fn tree_palette(self) -> TreePalette {
        if self.theme.has_colour {
            TreePalette::for_background(self.background_colour())
        } else {
            TreePalette::PRINT
        }
    }

    pub fn translate(self, key: &str) -> &'static str {
        self.prefs.lang.get(key)
    }

    /// Returns the title for a pane whose indices start at 0. If the board is numbered from 1, the
    /// title points out the difference.
    pub fn title_with_zero_based_note(self, key: &str) -> String {
        match self.prefs.base {
            0 => self.translate(key).to_owned(),
            _ => self.format_message(&msg!("pane.from-zero", title = msg!(key))),
        }
    }

    pub fn format_message(self, message: &Message) -> String {
        message.text_without_backticks(self.prefs.lang)
    }

    /// Wraps a message to at most `width` columns.
    pub fn wrap_message(self, message: &Message, style: Style, width: u16) -> Vec<Line<'static>> {
        self.wrap_with_prefix(Span::default(), message, style, width)
    }

    /// Wraps a message to at most `width` columns, after a `prefix` that is never split across
    /// lines.
    pub fn wrap_with_prefix(
        self,
        prefix: Span,
        message: &Message,
        style: Style,
        width: u16,
    ) -> Vec<Line<'static>> {
        let mut characters: Vec<_> = prefix
            .content
            .chars()
            .map(|c| (if c == ' ' { NO_BREAK_SPACE } else { c }, prefix.style))
            .collect();
        if !characters.is_empty() {
            characters.push((' ', style));
        }
        for fragment in message.fragments(self.prefs.lang) {
            let (text, style) = self.style_fragment(fragment, style);
            characters.extend(text.chars().map(|c| (c, style)));
        }
        wrap_tagged(characters, width.into()).iter().map(|line| to_styled_line(line)).collect()
    }

    /// Returns the text and the style of a part of a sentence. A mention of a row, column or
    /// diagonal gets the colour and the symbol of that line of the board.
    pub fn style_fragment(self, fragment: MessageFragment, sentence: Style) -> (String, Style) {
        match fragment.line {
            Some(line) => {
                let text = format!("{}{NO_BREAK_SPACE}{}", board_line_symbol(line), fragment.text);
                (text, self.theme.board_line_style(line))
            }
            None if fragment.is_code => (fragment.text, self.code_style(sentence)),
            None => (fragment.text, sentence),
        }
    }

    /// Wraps a lesson's text to at most `width` columns. Text between backticks is styled as code.
    pub fn wrap_prose(self, text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
        let mut characters = Vec::new();
        for (part, is_code) in split_at_backticks(text) {
            let style = if is_code { self.code_style(style) } else { style };
            characters.extend(part.chars().map(|c| (c, style)));
        }
        wrap_tagged(characters, width.into()).iter().map(|line| to_styled_line(line)).collect()
    }

    /// Returns the style that sets a piece of code apart from a sentence in the given style.
    pub fn code_style(self, sentence: Style) -> Style {
        sentence.patch(self.theme.keyword).bold()
    }

    /// Returns a pane's border, which is only a top line with a title, to leave more room for the
    /// contents.
    pub fn pane_block(self, title: &str) -> Block<'static> {
        let title =
            Span::styled(format!("{title} "), self.border_text_style(self.theme.dim.bold()));
        Block::new().borders(Borders::TOP).border_style(self.theme.faint).title(title)
    }

    /// Returns a note for the right end of a pane's top border.
    pub fn border_note(self, text: &str, style: Style) -> Line<'static> {
        Line::from(Span::styled(format!(" {text}"), self.border_text_style(style))).right_aligned()
    }

    /// Returns `style` with an explicit text colour, so that a title does not inherit the border's
    /// colour.
    pub fn border_text_style(self, style: Style) -> Style {
        Style::new().fg(self.theme.page.fg.unwrap_or_default()).patch(style)
    }
}

/// Joins neighbouring characters that have the same style into spans.
fn to_styled_line(characters: &[(char, Style)]) -> Line<'static> {
    let span = |run: &[(char, Style)]| {
        let text: String =
            run.iter().map(|&(c, _)| if c == NO_BREAK_SPACE { ' ' } else { c }).collect();
        Span::styled(text, run[0].1)
    };
    characters.chunk_by(|a, b| a.1 == b.1).map(span).collect()
}
