//! Styles, named by their role. Colours come from the fixed part of the 256-colour palette,
//! which every terminal draws alike.

use ratatui::style::{Color, Style};

use crate::app::ThemeName;
use crate::engine::{BoardLine, Piece};

pub struct Theme {
    /// Under everything else.
    pub page: Style,
    pub strong: Style,
    pub dim: Style,
    pub border: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    pub warning: Style,
    pub keyword: Style,
    /// Text that speaks of going back.
    pub returned: Style,
    /// The line of code that is running, or the entry that is selected.
    pub current: Style,
    lines: [Style; 4],
    /// The light and the dark squares. The board brings its own background, so it looks the
    /// same on dark and light terminals.
    pub free: [Style; 2],
    pub attacked: [Style; 2],
    pub queen: Style,
    rays: [Style; 4],
    pub placed: Style,
    pub rejected: Style,
    pub removed: Style,
    /// A cursor, or the square that is asked about.
    pub asked: Style,
    pub blocked: Style,
    pub has_colour: bool,
}

const PLAIN: Style = Style::new();
const BOLD: Style = PLAIN.bold();
const REVERSED: Style = BOLD.reversed();

const fn ink(colour: u8) -> Style {
    PLAIN.fg(Color::Indexed(colour))
}

const fn on(colour: u8, background: u8) -> Style {
    ink(colour).bg(Color::Indexed(background))
}

/// Text colours are of middle lightness, to stand out from both black and white.
const DEFAULT: Theme = Theme {
    page: PLAIN,
    strong: BOLD,
    dim: ink(244),
    border: ink(243),
    accent: ink(31).bold(),
    good: ink(34).bold(),
    bad: ink(197).bold(),
    warning: ink(136).bold(),
    keyword: ink(168),
    returned: ink(37).bold(),
    current: on(16, 222).bold(),
    lines: [ink(32).bold(), ink(30).bold(), ink(166).bold(), ink(134).bold()],
    free: [on(16, 230), on(16, 223)],
    attacked: [on(238, 249), on(238, 247)],
    queen: on(16, 222),
    rays: [on(231, 32).bold(), on(231, 30).bold(), on(231, 166).bold(), on(231, 134).bold()],
    placed: on(231, 28).bold(),
    rejected: on(231, 160).bold(),
    removed: on(250, 239).bold(),
    asked: on(16, 51).bold(),
    blocked: on(252, 240),
    has_colour: true,
};

const PROJECTOR: Theme = Theme {
    page: on(16, 231),
    dim: ink(238),
    border: ink(16),
    accent: ink(18).bold(),
    good: ink(22).bold(),
    bad: ink(160).bold(),
    warning: ink(94).bold(),
    keyword: ink(125),
    returned: ink(24).bold(),
    current: on(16, 226).bold(),
    lines: [ink(20).bold(), ink(23).bold(), ink(130).bold(), ink(90).bold()],
    free: [on(16, 231), on(16, 229)],
    attacked: [on(16, 248).bold(), on(16, 245).bold()],
    queen: on(16, 226),
    rays: [on(231, 20).bold(), on(231, 23).bold(), on(231, 130).bold(), on(231, 90).bold()],
    placed: on(231, 22).bold(),
    removed: on(231, 235).bold(),
    ..DEFAULT
};

const MONO: Theme = Theme {
    page: PLAIN,
    strong: BOLD,
    dim: PLAIN,
    border: PLAIN,
    accent: BOLD,
    good: BOLD,
    bad: BOLD,
    warning: BOLD,
    keyword: BOLD,
    returned: BOLD,
    current: BOLD,
    lines: [BOLD; 4],
    free: [PLAIN; 2],
    attacked: [PLAIN; 2],
    queen: BOLD,
    rays: [BOLD; 4],
    placed: REVERSED,
    rejected: REVERSED,
    removed: REVERSED,
    asked: REVERSED,
    blocked: BOLD,
    has_colour: false,
};

impl Theme {
    pub fn named(name: ThemeName) -> &'static Theme {
        match name {
            ThemeName::Default => &DEFAULT,
            ThemeName::Projector => &PROJECTOR,
            ThemeName::Mono => &MONO,
        }
    }

    /// Text that speaks of this kind of line.
    pub fn line(&self, line: BoardLine) -> Style {
        self.lines[line as usize]
    }

    /// A square that a ray crosses.
    pub fn ray(&self, line: BoardLine) -> Style {
        self.rays[line as usize]
    }

    /// One diagonal and its array cell. Neighbours differ, in tints of their line's colour.
    pub fn diagonal(&self, line: BoardLine, index: usize, is_current: bool) -> Style {
        let tints = if line == BoardLine::Rising { [230, 215, 223] } else { [225, 183, 189] };
        match () {
            () if is_current => self.culprit(line),
            () if self.has_colour => on(16, tints[index % tints.len()]),
            () => PLAIN,
        }
    }

    /// The cell or clause that refused a square.
    pub fn culprit(&self, line: BoardLine) -> Style {
        if self.has_colour { self.ray(line) } else { REVERSED }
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
