//! Pieces and marks drawn as text art, because a chess glyph is too small to see on a projector. A
//! square of only one row has no room for art, so it gets a glyph on a tile.

use nqueens_engine::Piece;

/// A picture made of characters, with one string for each row of terminal cells.
pub type TextArt = &'static [&'static str];

/// The text-art pictures of a queen, from smallest to largest, as in the other lists here. Each is
/// a solid crown, because a gap above the base would look like a mouth.
#[rustfmt::skip]
const QUEEN: &[TextArt] = &[
    &["▚▐▌▞",
      "▗██▖"],
    &["▖ ▗▖ ▗",
      "▐▙▟▙▟▌",
      " ▀▀▀▀ "],
    &["▗▖ ▗▖ ▗▖",
      " ▙ ▟▙ ▟ ",
      " ▜████▛ ",
      " ▀▀▀▀▀▀ "],
    &["            ",
      " ▄   ▄▄   ▄ ",
      " ▐▙  ▟▙  ▟▌ ",
      "  ██▄██▄██  ",
      "  ▐██████▌  ",
      "  ▀▀▀▀▀▀▀▀  "],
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

/// The marks of the squares that have been tried in the current row or column, on a large board.
pub const THIN_CROSS: &[TextArt] = &[CROSS[0]];
pub const RING: &[TextArt] = &[&["╭──╮", "╰──╯"]];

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
