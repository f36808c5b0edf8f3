//! Defines the colours of the board and of the tree. Bright colours are reserved for the current
//! step.

use super::colour::{Rgb, blend, is_dark, rgb_from_hex};
use nqueens_engine::BoardLine;

/// The colours of the board. They do not depend on the theme, so the board looks the same on dark
/// and light terminals.
pub struct Palette {
    /// The colours of safe squares. In each pair of colours, the light square comes before the dark
    /// square.
    pub open: [Rgb; 2],
    /// Attacked squares are grey, and light enough to carry dark pieces and to be printed.
    pub attacked: [Rgb; 2],
    pub exhausted: [Rgb; 2],
    pub blocked: Rgb,
    /// The colour of a piece or mark on a light background.
    pub ink: Rgb,
    /// The colour of the marks in earlier rows or columns.
    pub history: Rgb,
    /// The colour of the marks in the row or column that is being filled.
    pub tried: Rgb,
    pub placed: Rgb,
    pub rejected: Rgb,
    pub removed: Rgb,
    /// The colour of the cursor, and of a piece or mark on a dark background.
    pub highlight: Rgb,
    /// The three colours for lines of attack: along a row or column, along a rising diagonal, and
    /// along a falling diagonal. A search checks either rows or columns, never both, so they share
    /// a colour. The colours stay distinct with deuteranopia and with protanopia.
    lines: [Rgb; 3],
}

impl Palette {
    pub const DEFAULT: Palette = Palette {
        open: [rgb_from_hex(0xf6ebd0), rgb_from_hex(0xe6d3a8)],
        attacked: [rgb_from_hex(0xa9b2c3), rgb_from_hex(0x98a2b6)],
        exhausted: [rgb_from_hex(0xf0aaa6), rgb_from_hex(0xe59894)],
        blocked: rgb_from_hex(0x30343f),
        ink: rgb_from_hex(0x191b22),
        history: rgb_from_hex(0x363d4e),
        tried: rgb_from_hex(0x96121d),
        placed: rgb_from_hex(0x43c07f),
        rejected: rgb_from_hex(0xd92f38),
        removed: rgb_from_hex(0xffd84d),
        highlight: rgb_from_hex(0xffffff),
        lines: [rgb_from_hex(0x1560e0), rgb_from_hex(0xc85f00), rgb_from_hex(0x94156f)],
    };

    /// The palette for terminals with 256 colours. It avoids muted colours, because such a terminal
    /// often shows them as grey.
    pub const BASIC: Palette = Palette {
        open: [rgb_from_hex(0xffd7af), rgb_from_hex(0xd7af87)],
        attacked: [rgb_from_hex(0x9e9e9e), rgb_from_hex(0x8a8a8a)],
        exhausted: [rgb_from_hex(0xffafaf), rgb_from_hex(0xff8787)],
        blocked: rgb_from_hex(0x303030),
        history: rgb_from_hex(0x4e4e4e),
        tried: rgb_from_hex(0x870000),
        placed: rgb_from_hex(0x00d787),
        rejected: rgb_from_hex(0xd70000),
        lines: [rgb_from_hex(0x005fd7), rgb_from_hex(0xd75f00), rgb_from_hex(0x87005f)],
        ..Palette::DEFAULT
    };

    /// The palette for projectors. A bright room washes out pale tones, so the marks are darker.
    pub const PROJECTOR: Palette = Palette {
        ink: rgb_from_hex(0x000000),
        history: rgb_from_hex(0x303030),
        tried: rgb_from_hex(0x5f0000),
        placed: rgb_from_hex(0x00d75f),
        removed: rgb_from_hex(0xffd700),
        ..Palette::BASIC
    };

    /// The palette for printing in black and white, which uses little ink.
    pub const PRINT: Palette = Palette {
        open: [rgb_from_hex(0xffffff), rgb_from_hex(0xebebeb)],
        attacked: [rgb_from_hex(0xc8c8c8), rgb_from_hex(0xbcbcbc)],
        exhausted: [rgb_from_hex(0x969696), rgb_from_hex(0x8a8a8a)],
        blocked: rgb_from_hex(0x555555),
        ink: rgb_from_hex(0x000000),
        history: rgb_from_hex(0x444444),
        tried: rgb_from_hex(0x000000),
        placed: rgb_from_hex(0x000000),
        rejected: rgb_from_hex(0x000000),
        removed: rgb_from_hex(0xffffff),
        highlight: rgb_from_hex(0xffffff),
        lines: [rgb_from_hex(0x555555); 3],
    };

    pub fn board_line_colour(&self, line: BoardLine) -> Rgb {
        self.lines[line_colour_index(line)]
    }

    /// Returns the colour of a piece or of text that is drawn on `background`.
    pub fn ink_on(&self, background: Rgb) -> Rgb {
        if is_dark(background) { self.highlight } else { self.ink }
    }

    /// Returns the colour of a numbered diagonal and of its array element. Neighbouring diagonals
    /// get different tints of the colour for their direction.
    pub fn diagonal_colour(line: BoardLine, index: usize) -> Rgb {
        let tints = if line == BoardLine::Rising {
            [0xffffd7, 0xffd787, 0xffd7af]
        } else {
            [0xffd7ff, 0xd7afff, 0xd7d7ff]
        };
        rgb_from_hex(tints[index % tints.len()])
    }
}

fn line_colour_index(line: BoardLine) -> usize {
    match line {
        BoardLine::Row | BoardLine::Column => 0,
        BoardLine::Rising => 1,
        BoardLine::Falling => 2,
    }
}

/// The colours of the tree, which is drawn directly on the page's background.
pub struct TreePalette {
    pub background: Rgb,
    /// The colour of the path from the root to the newest queen.
    pub path: Rgb,
    pub done: Rgb,
    /// The colour of the nodes that the search has not reached yet.
    pub not_reached: Rgb,
    pub pruned: Rgb,
    pub solution: Rgb,
}

impl TreePalette {
    /// The palette for printing in black and white.
    pub const PRINT: TreePalette = TreePalette {
        background: rgb_from_hex(0xffffff),
        path: rgb_from_hex(0x000000),
        done: rgb_from_hex(0x444444),
        not_reached: rgb_from_hex(0xbbbbbb),
        pruned: rgb_from_hex(0x555555),
        solution: rgb_from_hex(0x000000),
    };

    pub fn for_background(page: Rgb) -> TreePalette {
        let [path, done, pruned, solution] = if is_dark(page) {
            [0xfff7e6, 0x8fa3c8, 0xf0787e, 0x4fd08c].map(rgb_from_hex)
        } else {
            [0x191b22, 0x4f6591, 0xcf2f3a, 0x148a4c].map(rgb_from_hex)
        };
        TreePalette {
            background: page,
            path,
            done,
            not_reached: blend(page, done, 55),
            pruned,
            solution,
        }
    }
}
