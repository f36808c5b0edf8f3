//! Defines the styles, which are named by their role. Text colours depend on whether the terminal
//! reports a light or a dark background.

use std::sync::LazyLock;

use ratatui::style::{Color, Style};

use crate::app::{Prefs, ThemeName};
use crate::drawing::{Palette, Rgb, blend, is_dark, rgb_from_hex};
use nqueens_engine::{BoardLine, Piece};

pub struct Theme {
    /// This is the base style of the whole screen.
    pub page: Style,
    pub strong: Style,
    pub dim: Style,
    /// This style is for borders, and for parts that the search has not reached yet.
    pub faint: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    pub warning: Style,
    pub keyword: Style,
    /// This style is for text about backtracking.
    pub backtrack: Style,
    /// This style is for the running line of code and for the selected menu entry.
    pub current: Style,
    /// This style is for a highlighted word or number.
    pub label: Style,
    /// This style is for an array element that has no value.
    pub empty_element: Style,
    /// This style is for an array element that holds a number.
    pub filled_element: Style,
    pub placed: Style,
    pub rejected: Style,
    pub removed: Style,
    /// This style is for a cursor, and for the square that a question is about.
    pub cursor: Style,
    /// This array and the next two each hold one style per kind of board line (row, column and the
    /// two diagonals). `lines` is for text that mentions the line, `flags` is for the line's flag
    /// when it is set, and `active_flags` is for the flag or test that the current step uses.
    lines: [Style; 4],
    flags: [Style; 4],
    active_flags: [Style; 4],
    pub has_colour: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum BackgroundLightness {
    Dark,
    Light,
    Unknown,
}

const PLAIN: Style = Style::new();
const BOLD: Style = PLAIN.bold();
const REVERSED: Style = BOLD.reversed();
const WHITE: Rgb = rgb_from_hex(0xffffff);

pub fn to_terminal_colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

fn style_with_foreground(rgb: Rgb) -> Style {
    PLAIN.fg(to_terminal_colour(rgb))
}

pub fn style_with_colours(rgb: Rgb, background: Rgb) -> Style {
    style_with_foreground(rgb).bg(to_terminal_colour(background))
}

const MONO: Theme = Theme {
    page: PLAIN,
    strong: BOLD,
    dim: PLAIN,
    faint: PLAIN,
    accent: BOLD,
    good: BOLD,
    bad: BOLD,
    warning: BOLD,
    keyword: BOLD,
    backtrack: BOLD,
    current: REVERSED,
    label: REVERSED,
    empty_element: PLAIN,
    filled_element: BOLD,
    placed: REVERSED,
    rejected: REVERSED,
    removed: REVERSED,
    cursor: REVERSED,
    lines: [BOLD; 4],
    flags: [BOLD; 4],
    active_flags: [REVERSED; 4],
    has_colour: false,
};

impl Theme {
    pub fn of(prefs: &Prefs) -> &'static Theme {
        /// The default themes are indexed by palette, and then by the lightness of the background.
        static DEFAULTS: LazyLock<[[Theme; 3]; 2]> = LazyLock::new(|| {
            let lightnesses = [
                BackgroundLightness::Dark,
                BackgroundLightness::Light,
                BackgroundLightness::Unknown,
            ];
            [Palette::BASIC, Palette::DEFAULT].map(|palette| {
                lightnesses.map(|lightness| Theme::for_background(lightness, &palette))
            })
        });
        static PROJECTOR: LazyLock<Theme> = LazyLock::new(Theme::projector);
        let lightness = match prefs.surface.background.map(is_dark) {
            Some(true) => BackgroundLightness::Dark,
            Some(false) => BackgroundLightness::Light,
            None => BackgroundLightness::Unknown,
        };
        match prefs.theme {
            ThemeName::Default => {
                let [basic, true_colour] = &*DEFAULTS;
                let themes = if prefs.surface.has_true_colour { true_colour } else { basic };
                &themes[lightness as usize]
            }
            ThemeName::Projector => &PROJECTOR,
            ThemeName::Mono => &MONO,
        }
    }

    fn for_background(lightness: BackgroundLightness, palette: &Palette) -> Theme {
        // If the background is unknown, text gets a medium lightness that is readable on both dark
        // and light backgrounds.
        let text_colour = |on_dark: Rgb, on_light: u32| match lightness {
            BackgroundLightness::Dark => on_dark,
            BackgroundLightness::Light => rgb_from_hex(on_light),
            BackgroundLightness::Unknown => blend(on_dark, rgb_from_hex(on_light), 50),
        };
        let dark_or_light = |dark: Style, light: Style| {
            if lightness == BackgroundLightness::Light { light } else { dark }
        };
        let board_lines =
            [BoardLine::Row, BoardLine::Column, BoardLine::Rising, BoardLine::Falling]
                .map(|line| palette.board_line_colour(line));
        // These are the board's hues, made light or dark enough for text.
        let lines = [
            (0x5fafff, 0x1560e0),
            (0x5fafff, 0x1560e0),
            (0xffa53d, 0xaf5400),
            (0xff96c0, 0x94156f),
        ]
        .map(|(on_dark, on_light)| text_colour(rgb_from_hex(on_dark), on_light));
        let label = dark_or_light(
            style_with_colours(palette.ink, rgb_from_hex(0xe4e6ee)),
            style_with_colours(WHITE, rgb_from_hex(0x303442)),
        )
        .bold();
        let flag = |line| {
            let muted = style_with_colours(WHITE, blend(line, rgb_from_hex(0x2f333f), 25));
            dark_or_light(muted, style_with_colours(palette.ink, blend(line, WHITE, 65)))
        };
        Theme {
            page: PLAIN,
            strong: BOLD,
            dim: style_with_foreground(text_colour(rgb_from_hex(0x9aa1b1), 0x5c6270)),
            faint: style_with_foreground(text_colour(rgb_from_hex(0x606677), 0xa0a5b1)),
            accent: style_with_foreground(text_colour(rgb_from_hex(0x72bde0), 0x005f87)).bold(),
            good: style_with_foreground(text_colour(palette.placed, 0x00753a)).bold(),
            bad: style_with_foreground(text_colour(rgb_from_hex(0xff7b80), 0xc41e2a)).bold(),
            warning: style_with_foreground(text_colour(rgb_from_hex(0xe0bd62), 0x875f00)).bold(),
            keyword: style_with_foreground(text_colour(rgb_from_hex(0x93a3cc), 0x4a5a8f)),
            backtrack: style_with_foreground(text_colour(palette.removed, 0x875f00)).bold(),
            current: dark_or_light(
                style_with_colours(WHITE, rgb_from_hex(0x414961)),
                style_with_colours(palette.ink, rgb_from_hex(0xd7dff5)),
            )
            .bold(),
            label,
            empty_element: dark_or_light(
                style_with_colours(rgb_from_hex(0x9aa1b1), rgb_from_hex(0x2f333f)),
                style_with_colours(rgb_from_hex(0x5c6270), rgb_from_hex(0xe4e5e9)),
            ),
            filled_element: dark_or_light(
                style_with_colours(palette.ink, rgb_from_hex(0xd9d2c0)),
                style_with_colours(WHITE, rgb_from_hex(0x5a6277)),
            )
            .bold(),
            placed: style_with_colours(palette.ink, palette.placed).bold(),
            rejected: style_with_colours(WHITE, palette.rejected).bold(),
            removed: style_with_colours(palette.ink, palette.removed).bold(),
            cursor: label,
            lines: lines.map(|line| style_with_foreground(line).bold()),
            flags: board_lines.map(flag),
            active_flags: lines.map(|line| {
                dark_or_light(
                    style_with_colours(palette.ink, line),
                    style_with_colours(WHITE, line),
                )
                .bold()
            }),
            has_colour: true,
        }
    }

    fn projector() -> Theme {
        let palette = &Palette::PROJECTOR;
        Theme {
            page: style_with_colours(palette.ink, WHITE),
            dim: style_with_foreground(rgb_from_hex(0x3a3a3a)),
            faint: style_with_foreground(rgb_from_hex(0x8a8a8a)),
            current: style_with_colours(palette.ink, rgb_from_hex(0xafd7ff)).bold(),
            empty_element: style_with_colours(palette.ink, rgb_from_hex(0xd0d0d0)),
            ..Theme::for_background(BackgroundLightness::Light, palette)
        }
    }

    /// Returns the style for text that mentions this kind of board line.
    pub fn board_line_style(&self, line: BoardLine) -> Style {
        self.lines[line as usize]
    }

    /// Returns the style for a flag that is set.
    pub fn flag_style(&self, line: BoardLine) -> Style {
        self.flags[line as usize]
    }

    /// Returns the style for the array element or test that rejected a square, or for a flag that
    /// is being set.
    pub fn active_flag_style(&self, line: BoardLine) -> Style {
        self.active_flags[line as usize]
    }

    /// Returns the style for the array element of a numbered diagonal.
    pub fn diagonal_element_style(&self, line: BoardLine, index: usize) -> Style {
        let tint = Palette::diagonal_colour(line, index);
        if self.has_colour { style_with_colours(Palette::DEFAULT.ink, tint) } else { PLAIN }
    }
}

/// Returns the symbol for a kind of board line, so that colour is never the only way to tell lines
/// apart.
pub fn board_line_symbol(line: BoardLine) -> &'static str {
    match line {
        BoardLine::Row => "─",
        BoardLine::Column => "│",
        BoardLine::Rising => "╱",
        BoardLine::Falling => "╲",
    }
}

pub fn piece_symbol(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => "♛",
        Piece::Rook => "♜",
    }
}
