//! Pieces and marks drawn as text art, because a chess glyph is too small to see on a projector.

use nqueens_engine::Piece;

/// A picture made of characters, with one string for each row of terminal cells.
pub type TextArt = &'static [&'static str];

/// In text art, this character stands for a full block with a groove across it. It is drawn as a
/// horizontal line in reverse video.
pub const GROOVE: char = '═';

/// The text-art pictures of a queen, from smallest to largest, as in the other lists here. The
/// crown spreads outwards or has dots on top, so that it does not look like the top of a rook.
#[rustfmt::skip]
const QUEEN: &[TextArt] = &[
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
const ROOK: &[TextArt] = &[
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

/// The large cross for the square that the current step rejects. Squares that were rejected earlier
/// get a one-character cross.
#[rustfmt::skip]
pub const CROSS: &[TextArt] = &[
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

pub fn for_piece(piece: Piece) -> &'static [TextArt] {
    match piece {
        Piece::Queen => QUEEN,
        Piece::Rook => ROOK,
    }
}

/// Returns the largest picture that fits in a square that is `rows` cells high.
pub fn largest_fitting(sizes: &[TextArt], rows: u16) -> Option<TextArt> {
    sizes.iter().copied().rfind(|art| art.len() <= rows.into())
}
