//! Styles, named by their role. Text takes its colours from how light the terminal says it is.

use std::sync::LazyLock;

use ratatui::style::{Color, Style};

use crate::app::{Prefs, ThemeName};
use crate::drawing::{Palette, Rgb, blend, is_dark, rgb_from_hex};
use nqueens_engine::{BoardLine, Piece};

pub struct Theme {
    /// Under everything else.
    pub page: Style,
    pub strong: Style,
    pub dim: Style,
    /// Rules, and what the search has not come to yet.
    pub faint: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    pub warning: Style,
    pub keyword: Style,
    /// Text that speaks of going back.
    pub returned: Style,
    /// The line of code that is running, or the entry that is selected.
    pub current: Style,
    /// A word or a number that is picked out.
    pub label: Style,
    /// An array's cell with nothing in it, and with a number.
    pub empty_box: Style,
    pub full_box: Style,
    pub placed: Style,
    pub rejected: Style,
    pub removed: Style,
    /// A cursor, or the square that is asked about.
    pub asked: Style,
    /// For each kind of line: text that speaks of it, its flag when that is set, and the flag or
    /// the test that the step is about.
    lines: [Style; 4],
    flags: [Style; 4],
    culprits: [Style; 4],
    pub has_colour: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Lightness {
    Dark,
    Light,
    Unknown,
}

const PLAIN: Style = Style::new();
const BOLD: Style = PLAIN.bold();
const REVERSED: Style = BOLD.reversed();
const WHITE: Rgb = rgb_from_hex(0xffffff);

pub fn colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

fn ink(rgb: Rgb) -> Style {
    PLAIN.fg(colour(rgb))
}

pub fn on(rgb: Rgb, ground: Rgb) -> Style {
    ink(rgb).bg(colour(ground))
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
    returned: BOLD,
    current: REVERSED,
    label: REVERSED,
    empty_box: PLAIN,
    full_box: BOLD,
    placed: REVERSED,
    rejected: REVERSED,
    removed: REVERSED,
    asked: REVERSED,
    lines: [BOLD; 4],
    flags: [BOLD; 4],
    culprits: [REVERSED; 4],
    has_colour: false,
};

impl Theme {
    pub fn of(prefs: &Prefs) -> &'static Theme {
        /// By palette, and then by tone.
        static DEFAULTS: LazyLock<[[Theme; 3]; 2]> = LazyLock::new(|| {
            let tones = [Lightness::Dark, Lightness::Light, Lightness::Unknown];
            [Palette::BASIC, Palette::DEFAULT]
                .map(|palette| tones.map(|tone| Theme::on(tone, &palette)))
        });
        static PROJECTOR: LazyLock<Theme> = LazyLock::new(Theme::projector);
        let tone = match prefs.surface.background.map(is_dark) {
            Some(true) => Lightness::Dark,
            Some(false) => Lightness::Light,
            None => Lightness::Unknown,
        };
        match prefs.theme {
            ThemeName::Default => {
                &DEFAULTS[usize::from(prefs.surface.has_true_colour)][tone as usize]
            }
            ThemeName::Projector => &PROJECTOR,
            ThemeName::Mono => &MONO,
        }
    }

    fn on(tone: Lightness, palette: &Palette) -> Theme {
        // Where the page is not known, text is of middle lightness, to stand out from either.
        let text = |on_dark: Rgb, on_light: u32| match tone {
            Lightness::Dark => on_dark,
            Lightness::Light => rgb_from_hex(on_light),
            Lightness::Unknown => blend(on_dark, rgb_from_hex(on_light), 50),
        };
        let either =
            |dark: Style, light: Style| if tone == Lightness::Light { light } else { dark };
        let lines = [
            (BoardLine::Row, 0x005fd7),
            (BoardLine::Column, 0x005fd7),
            (BoardLine::Rising, 0xb35400),
            (BoardLine::Falling, 0x7c3fd0),
        ]
        .map(|(line, on_light)| text(palette.line_colour(line), on_light));
        let label =
            either(on(palette.ink, rgb_from_hex(0xe4e6ee)), on(WHITE, rgb_from_hex(0x303442)))
                .bold();
        let flag = |line| {
            let muted = on(WHITE, blend(line, rgb_from_hex(0x000000), 35));
            either(muted, on(palette.ink, blend(line, WHITE, 60)))
        };
        Theme {
            page: PLAIN,
            strong: BOLD,
            dim: ink(text(rgb_from_hex(0x9aa1b1), 0x5c6270)),
            faint: ink(text(rgb_from_hex(0x4e5361), 0xb4b8c2)),
            accent: ink(text(rgb_from_hex(0x72bde0), 0x005f87)).bold(),
            good: ink(text(palette.placed, 0x00753a)).bold(),
            bad: ink(text(rgb_from_hex(0xff7b80), 0xc41e2a)).bold(),
            warning: ink(text(rgb_from_hex(0xe0bd62), 0x875f00)).bold(),
            keyword: ink(text(rgb_from_hex(0x93a3cc), 0x4a5a8f)),
            returned: ink(text(palette.removed, 0x875f00)).bold(),
            current: either(
                on(WHITE, rgb_from_hex(0x414961)),
                on(palette.ink, rgb_from_hex(0xd7dff5)),
            )
            .bold(),
            label,
            empty_box: either(
                on(rgb_from_hex(0x9aa1b1), rgb_from_hex(0x2f333f)),
                on(rgb_from_hex(0x5c6270), rgb_from_hex(0xe4e5e9)),
            ),
            full_box: either(
                on(palette.ink, rgb_from_hex(0xd9d2c0)),
                on(WHITE, rgb_from_hex(0x5a6277)),
            )
            .bold(),
            placed: on(palette.ink, palette.placed).bold(),
            rejected: on(WHITE, palette.rejected).bold(),
            removed: on(palette.ink, palette.removed).bold(),
            asked: label,
            lines: lines.map(|line| ink(line).bold()),
            flags: lines.map(flag),
            culprits: lines.map(|line| either(on(palette.ink, line), on(WHITE, line)).bold()),
            has_colour: true,
        }
    }

    fn projector() -> Theme {
        let palette = &Palette::PROJECTOR;
        Theme {
            page: on(palette.ink, WHITE),
            dim: ink(rgb_from_hex(0x3a3a3a)),
            faint: ink(rgb_from_hex(0x8a8a8a)),
            current: on(palette.ink, rgb_from_hex(0xafd7ff)).bold(),
            empty_box: on(palette.ink, rgb_from_hex(0xd0d0d0)),
            ..Theme::on(Lightness::Light, palette)
        }
    }

    /// Text that speaks of this kind of line.
    pub fn line(&self, line: BoardLine) -> Style {
        self.lines[line as usize]
    }

    /// A flag that is set.
    pub fn flag(&self, line: BoardLine) -> Style {
        self.flags[line as usize]
    }

    /// The cell or the test that refused a square, or a flag that is being set.
    pub fn culprit(&self, line: BoardLine) -> Style {
        self.culprits[line as usize]
    }

    /// The array cell of a numbered diagonal.
    pub fn diagonal(&self, line: BoardLine, index: usize) -> Style {
        let tint = Palette::diagonal_colour(line, index);
        if self.has_colour { on(Palette::DEFAULT.ink, tint) } else { PLAIN }
    }
}

/// Each kind of line has one mark, so that nothing is told by colour alone.
pub fn mark(line: BoardLine) -> &'static str {
    match line {
        BoardLine::Row => "─",
        BoardLine::Column => "│",
        BoardLine::Rising => "╱",
        BoardLine::Falling => "╲",
    }
}

pub fn glyph(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => "♛",
        Piece::Rook => "♜",
    }
}
