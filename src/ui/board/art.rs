//! Pieces in block characters, since a chess glyph is a speck on a projector.

use ratatui::style::Style;

use crate::text::width;
use crate::ui::canvas::Canvas;

pub struct Art {
    /// For a square one cell high.
    pub glyph: &'static str,
    /// The same, for a piece that is coming off.
    outline: &'static str,
    /// What large pictures are made of under `--ascii`.
    letter: char,
    /// Smallest first.
    pictures: &'static [&'static [&'static str]],
}

#[rustfmt::skip]
pub const QUEEN: Art = Art { glyph: "♛", outline: "♕", letter: 'Q', pictures: &[
    &["▐▟▙▌",
      " ▟▙ "],
    &["▐▄█▄▌",
      " ▟█▙ "],
    &[" ▖ ▄ ▗ ",
      " ▜▄█▄▛ ",
      " ▗███▖ "],
    &[" ▄  ▄  ▄ ",
      " ▜▄▟█▙▄▛ ",
      "  ▜███▛  ",
      "  ▀▀▀▀▀  "],
    &[" ▄   ▄   ▄ ",
      " ▐▙ ▟█▙ ▟▌ ",
      "  ▜█████▛  ",
      "  ▗▟███▙▖  ",
      "  ▀▀▀▀▀▀▀  "],
    &[" ▄  ▄ ▄ ▄  ▄ ",
      " ▐▖ █ █ █ ▗▌ ",
      "  █▄█▄█▄█▄█  ",
      "  ▝███████▘  ",
      "   ▟█████▙   ",
      "  ▀▀▀▀▀▀▀▀▀  "],
    &["       ▄       ",
      " █  █  █  █  █ ",
      " ▐▙ █▖▐█▌▗█ ▟▌ ",
      "  ███████████  ",
      "   ▜███████▛   ",
      "   ▄███████▄   ",
      "  ▀▀▀▀▀▀▀▀▀▀▀  "],
]};

#[rustfmt::skip]
pub const CROSS: Art = Art { glyph: "✗", outline: "✗", letter: 'x', pictures: &[
    &[" ▚▞ ",
      " ▞▚ "],
    &[" ▀▄▀ ",
      " ▀ ▀ "],
    &[" ▄   ▄ ",
      "  ▀▄▀  ",
      " ▄▀ ▀▄ "],
    &["  ▄   ▄  ",
      "  ▀█▄█▀  ",
      "  ▄█▀█▄  ",
      "  ▀   ▀  "],
    &["  ▄▄     ▄▄  ",
      "  ▀██▄ ▄██▀  ",
      "    ▀███▀    ",
      "    ▄███▄    ",
      "  ▄██▀ ▀██▄  ",
      "  ▀▀     ▀▀  "],
]};

#[rustfmt::skip]
pub const ROOK: Art = Art { glyph: "♜", outline: "♖", letter: 'R', pictures: &[
    &[" ▙▟ ",
      " ▟▙ "],
    &[" █▄█ ",
      " ▟█▙ "],
    &[" ▄ ▄ ▄ ",
      " ▝███▘ ",
      " ▄███▄ "],
    &["  ▄ ▄ ▄  ",
      "  ▜███▛  ",
      "  ▐███▌  ",
      " ▝▀▀▀▀▀▘ "],
    &["  ▄▄ ▄▄▄ ▄▄  ",
      "  ██▄███▄██  ",
      "   ▐█████▌   ",
      "   ▐█████▌   ",
      "  ▗███████▖  ",
      "  ▀▀▀▀▀▀▀▀▀  "],
]};

#[rustfmt::skip]
pub const QUESTION: Art = Art { glyph: "?", outline: "?", letter: '?', pictures: &[
    &[" ▄▀▀▀▄ ",
      "   ▄▀  ",
      "   ▄   "],
]};

#[rustfmt::skip]
const DIGITS: [&str; 3] = [
    "█▀█▄█ ▀▀█▀▀██ ██▀▀█▀▀▀▀██▀██▀█",
    "█ █ █ █▀▀ ▀█▀▀█▀▀██▀█  ██▀█▀▀█",
    "▀▀▀▀▀▀▀▀▀▀▀▀  ▀▀▀▀▀▀▀  ▀▀▀▀▀▀▀",
];

/// A number of one or two digits, as large as the square allows.
pub fn number(cell: &mut Canvas, number: usize, style: Style) {
    let text = number.to_string();
    if cell.height() <= DIGITS.len() || cell.prefs.ascii {
        cell.put(
            cell.width().saturating_sub(text.len()).div_ceil(2),
            cell.height() / 2,
            &text,
            style,
        );
        return;
    }
    for (y, strip) in ((cell.height() - DIGITS.len()).div_ceil(2)..).zip(DIGITS) {
        let digit =
            |byte: u8| strip.chars().skip(3 * usize::from(byte - b'0')).take(3).collect::<String>();
        cell.put_centred(y, &text.bytes().map(digit).collect::<Vec<_>>().join(" "), style);
    }
}

/// Draws the largest picture that fits.
pub fn draw(cell: &mut Canvas, art: &Art, style: Style) {
    let letter = cell.prefs.ascii.then_some(art.letter);
    paint(cell, art, art.glyph, letter, style);
}

/// The shape of a piece that is coming off.
pub fn ghost(cell: &mut Canvas, art: &Art, style: Style) {
    let letter =
        if cell.prefs.ascii { Some('^') } else { (!cell.theme.has_colour).then_some('░') };
    paint(cell, art, art.outline, letter, style);
}

fn paint(cell: &mut Canvas, art: &Art, glyph: &str, letter: Option<char>, style: Style) {
    let fits =
        |picture: &&&[&str]| picture.len() <= cell.height() && width(picture[0]) <= cell.width();
    let Some(picture) = art.pictures.iter().rfind(fits) else {
        return cell.put_centred(cell.height() / 2, glyph, style);
    };
    let top = (cell.height() - picture.len()).div_ceil(2);
    for (y, row) in picture.iter().enumerate() {
        let ink = |c: char| match letter {
            Some(_) if " ▖▗▘▝".contains(c) => ' ',
            Some(letter) => letter,
            None => c,
        };
        cell.put_centred(top + y, &row.chars().map(ink).collect::<String>(), style);
    }
}
