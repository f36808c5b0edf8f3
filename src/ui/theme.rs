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
    /// What the search has not come to yet.
    pub faint: Style,
    /// The way from the root of the tree to the newest queen.
    pub path: Style,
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
    /// The number of the row and the column that a step is about.
    pub label: Style,
    pub board: Palette,
    pub placed: Style,
    pub rejected: Style,
    pub removed: Style,
    /// A cursor, or the square that is asked about.
    pub asked: Style,
    pub has_colour: bool,
}

/// The board brings its own colours, so it looks the same on dark and light terminals.
pub struct Palette {
    /// The light and the dark squares.
    pub open: [u8; 2],
    pub attacked: [u8; 2],
    pub used_up: [u8; 2],
    pub queen: u8,
    pub cross: u8,
    pub used_up_cross: u8,
    /// For squares that are one colour and nothing more.
    pub small_cross: u8,
    pub small_ring: u8,
    pub placed: u8,
    pub refused: u8,
    pub leaving: u8,
    pub asked: u8,
    lines: [u8; 4],
}

impl Palette {
    pub fn line(&self, line: BoardLine) -> u8 {
        self.lines[line as usize]
    }

    /// One diagonal and its array cell. Neighbours differ, in tints of their line's colour.
    pub fn tint(&self, line: BoardLine, index: usize) -> u8 {
        let tints = if line == BoardLine::Rising { [230, 215, 223] } else { [225, 183, 189] };
        tints[index % tints.len()]
    }
}

pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;

const PALETTE: Palette = Palette {
    open: [187, 144],
    attacked: [238, 236],
    used_up: [124, 88],
    queen: 220,
    cross: 174,
    used_up_cross: 217,
    small_cross: 95,
    small_ring: 30,
    placed: 40,
    refused: 196,
    leaving: 51,
    asked: 229,
    lines: [32, 32, 166, 134],
};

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
    faint: ink(243),
    path: ink(172).bold(),
    accent: ink(31).bold(),
    good: ink(34).bold(),
    bad: ink(197).bold(),
    warning: ink(136).bold(),
    keyword: ink(168),
    returned: ink(37).bold(),
    current: on(16, 222).bold(),
    // A search tests either rows or columns, never both, so they share a colour.
    lines: [ink(32).bold(), ink(32).bold(), ink(166).bold(), ink(134).bold()],
    label: on(BLACK, 252).bold(),
    board: PALETTE,
    placed: on(BLACK, PALETTE.placed).bold(),
    rejected: on(WHITE, PALETTE.refused).bold(),
    removed: on(BLACK, PALETTE.leaving).bold(),
    asked: on(BLACK, PALETTE.asked).bold(),
    has_colour: true,
};

const PROJECTOR: Theme = Theme {
    page: on(16, 231),
    dim: ink(238),
    border: ink(16),
    faint: ink(248),
    accent: ink(18).bold(),
    good: ink(22).bold(),
    bad: ink(160).bold(),
    warning: ink(94).bold(),
    keyword: ink(125),
    returned: ink(24).bold(),
    current: on(16, 226).bold(),
    lines: [ink(27).bold(), ink(27).bold(), ink(166).bold(), ink(128).bold()],
    label: on(WHITE, BLACK).bold(),
    board: Palette {
        open: [231, 253],
        attacked: [237, 233],
        queen: 226,
        cross: 217,
        lines: [27, 27, 166, 128],
        ..PALETTE
    },
    ..DEFAULT
};

const MONO: Theme = Theme {
    page: PLAIN,
    strong: BOLD,
    dim: PLAIN,
    border: PLAIN,
    faint: PLAIN,
    path: BOLD,
    accent: BOLD,
    good: BOLD,
    bad: BOLD,
    warning: BOLD,
    keyword: BOLD,
    returned: BOLD,
    current: REVERSED,
    lines: [BOLD; 4],
    label: REVERSED,
    board: PALETTE,
    placed: REVERSED,
    rejected: REVERSED,
    removed: REVERSED,
    asked: REVERSED,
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

    /// The array cell of a numbered diagonal.
    pub fn diagonal(&self, line: BoardLine, index: usize) -> Style {
        if self.has_colour { on(BLACK, self.board.tint(line, index)) } else { PLAIN }
    }

    /// The cell or the test that refused a square, or a cell that is being written.
    pub fn culprit(&self, line: BoardLine) -> Style {
        if self.has_colour { on(WHITE, self.board.line(line)).bold() } else { REVERSED }
    }

    /// A character as it looks on the board.
    pub fn on_board(&self, colour: u8, ground: u8) -> Style {
        if self.has_colour { on(colour, ground).bold() } else { BOLD }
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
