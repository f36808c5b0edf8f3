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
    pub attacked: [Rgb; 2],
    /// The colours of the squares of an empty or solved board.
    pub plain: [Rgb; 2],
    pub exhausted: [Rgb; 2],
    pub blocked: Rgb,
    /// The colour of a queen on a dark background.
    pub queen: Rgb,
    /// The colour of any piece or mark on a bright background.
    pub ink: Rgb,
    /// The colour of the marks in earlier rows or columns.
    pub history: Rgb,
    /// The colour of the marks in the row or column that is being filled.
    pub tried: Rgb,
    pub placed: Rgb,
    pub rejected: Rgb,
    pub removed: Rgb,
    pub highlight: Rgb,
    /// The three colours for lines of attack: along a row or column, along a rising diagonal, and
    /// along a falling diagonal. A search checks either rows or columns, never both, so they share
    /// a colour.
    lines: [Rgb; 3],
    /// Text cells cannot show a drawn line, so the squares along the line are tinted instead. An
    /// attack gets the stronger tint.
    attack_tints: [Rgb; 3],
    faint_tints: [Rgb; 3],
}

impl Palette {
    pub const DEFAULT: Palette = Palette {
        open: [rgb_from_hex(0xb9af98), rgb_from_hex(0xa0967f)],
        attacked: [rgb_from_hex(0x4b5367), rgb_from_hex(0x383e4f)],
        plain: [rgb_from_hex(0xefe4cb), rgb_from_hex(0xd0bd96)],
        exhausted: [rgb_from_hex(0x94363f), rgb_from_hex(0x7f2c36)],
        blocked: rgb_from_hex(0x0e0f13),
        queen: rgb_from_hex(0xfff7e6),
        ink: rgb_from_hex(0x191b22),
        history: rgb_from_hex(0x8f99b0),
        tried: rgb_from_hex(0xffa3a6),
        placed: rgb_from_hex(0x43c07f),
        rejected: rgb_from_hex(0xdf424a),
        removed: rgb_from_hex(0xffd84d),
        highlight: rgb_from_hex(0xffffff),
        lines: [rgb_from_hex(0x4fa6f5), rgb_from_hex(0xf59a45), rgb_from_hex(0xbb8df7)],
        attack_tints: [rgb_from_hex(0x3c78b8), rgb_from_hex(0xb5733b), rgb_from_hex(0x8766bb)],
        faint_tints: [rgb_from_hex(0x3f6188), rgb_from_hex(0x7d6150), rgb_from_hex(0x625688)],
    };

    /// The palette for terminals with 256 colours. It avoids muted colours, because such a terminal
    /// often shows them as grey.
    pub const BASIC: Palette = Palette {
        open: [rgb_from_hex(0xafaf87), rgb_from_hex(0x87875f)],
        attacked: [rgb_from_hex(0x4e4e4e), rgb_from_hex(0x3a3a3a)],
        plain: [rgb_from_hex(0xd7d7af), rgb_from_hex(0xafaf87)],
        exhausted: [rgb_from_hex(0x870000), rgb_from_hex(0x5f0000)],
        queen: rgb_from_hex(0xffffff),
        history: rgb_from_hex(0x9e9e9e),
        placed: rgb_from_hex(0x00d787),
        rejected: rgb_from_hex(0xd70000),
        lines: [rgb_from_hex(0x5fafff), rgb_from_hex(0xffaf5f), rgb_from_hex(0xaf87ff)],
        attack_tints: [rgb_from_hex(0x005faf), rgb_from_hex(0xaf5f00), rgb_from_hex(0x5f5faf)],
        faint_tints: [rgb_from_hex(0x005f87), rgb_from_hex(0x875f00), rgb_from_hex(0x5f5f87)],
        ..Palette::DEFAULT
    };

    /// The palette for projectors. A bright room washes out dark tones, and white squares would
    /// vanish against the white background.
    pub const PROJECTOR: Palette = Palette {
        open: [rgb_from_hex(0xffd7af), rgb_from_hex(0xd7af87)],
        attacked: [rgb_from_hex(0x626262), rgb_from_hex(0x4e4e4e)],
        plain: [rgb_from_hex(0xffd7af), rgb_from_hex(0xd7af87)],
        exhausted: [rgb_from_hex(0xaf0000), rgb_from_hex(0x870000)],
        ink: rgb_from_hex(0x000000),
        history: rgb_from_hex(0xc6c6c6),
        tried: rgb_from_hex(0xffd7d7),
        placed: rgb_from_hex(0x00d75f),
        removed: rgb_from_hex(0xffd700),
        lines: [rgb_from_hex(0x00afff), rgb_from_hex(0xff8700), rgb_from_hex(0xd787ff)],
        ..Palette::BASIC
    };

    /// The palette for printing, which uses little ink.
    pub const PRINT: Palette = Palette {
        open: [rgb_from_hex(0xf7f7f7), rgb_from_hex(0xdadada)],
        plain: [rgb_from_hex(0xf7f7f7), rgb_from_hex(0xdadada)],
        blocked: rgb_from_hex(0x555555),
        ..Palette::PROJECTOR
    };

    pub fn board_line_colour(&self, line: BoardLine) -> Rgb {
        self.lines[line_colour_index(line)]
    }

    pub fn board_line_tint(&self, line: BoardLine, is_attack: bool) -> Rgb {
        let tints = if is_attack { self.attack_tints } else { self.faint_tints };
        tints[line_colour_index(line)]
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
            not_reached: blend(page, done, 42),
            pruned,
            solution,
        }
    }
}
