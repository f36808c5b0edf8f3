//! Pieces and marks made of characters, since a chess glyph is a speck on a projector.

use nqueens_engine::Piece;

/// Rows of cells.
pub type Art = &'static [&'static str];

/// Stands for a full block with a groove across it, which is a rule in reverse video.
pub const GROOVE: char = '═';

/// Her crown fans out or has pearls, where a rook has blocks. Each list has the smallest first.
#[rustfmt::skip]
const QUEEN: &[Art] = &[
    &["▚┃┃▞",
      "▗══▖"],
    &["▖▝▖▗▘▗",
      "▝▙██▟▘",
      " ▄▄▄▄ "],
    &["● ●  ● ●",
      "▝▖▐▖▗▌▗▘",
      " ▜████▛ ",
      " ▗▄▄▄▄▖ "],
    &["            ",
      " ●  ●  ●  ● ",
      " ▐▖ ▐▖▗▌ ▗▌ ",
      "  █▄████▄█  ",
      "  ▝██████▘  ",
      "  ▝▀▀▀▀▀▀▘  "],
];

#[rustfmt::skip]
const ROOK: &[Art] = &[
    &["▙▟▙▟",
      "▗██▖"],
    &[" ▖▗▖▗ ",
      " ▜██▛ ",
      " ▟██▙ "],
    &[" ▄ ▄▄ ▄ ",
      " ▜████▛ ",
      "  ████  ",
      " ▟████▙ "],
    &["            ",
      "  █▌ ██ ▐█  ",
      "  ▀██████▀  ",
      "   ▐████▌   ",
      "  ▗██████▖  ",
      "  ▀▀▀▀▀▀▀▀  "],
];

/// For the square that the step refuses. Older crosses are one character.
#[rustfmt::skip]
pub const CROSS: &[Art] = &[
    &[" ╲╱ ",
      " ╱╲ "],
    &[" ▜▖▗▛ ",
      "  ▐▌  ",
      " ▟▘▝▙ "],
    &[" ▗▖  ▗▖ ",
      "  ▜▙▟▛  ",
      "  ▟▛▜▙  ",
      " ▝▘  ▝▘ "],
    &["            ",
      "  ▜█▖  ▗█▛  ",
      "   ▝█▙▟█▘   ",
      "   ▗█▛▜█▖   ",
      "  ▟█▘  ▝█▙  ",
      "            "],
];

pub fn piece(piece: Piece) -> &'static [Art] {
    match piece {
        Piece::Queen => QUEEN,
        Piece::Rook => ROOK,
    }
}

/// The largest that fits a square of so many rows.
pub fn fit(sizes: &[Art], rows: u16) -> Option<Art> {
    sizes.iter().copied().rfind(|art| art.len() <= rows.into())
}
