//! A character as pixels, for a picture that cannot ask for a font.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_10X20 as FONT;
use embedded_graphics::prelude::Point;

use super::shapes::{self, HEIGHT, WIDTH};

/// The screen's symbols that the font lacks: five dots across, a row to a binary number.
#[rustfmt::skip]
const SYMBOLS: [(&str, [u8; 5]); 17] = [
    ("♛♕", [0b10101, 0b10101, 0b11111, 0b01110, 0b11111]),
    ("♜♖", [0b10101, 0b11111, 0b01110, 0b01110, 0b11111]),
    ("▶",  [0b10000, 0b11100, 0b11111, 0b11100, 0b10000]),
    ("◀",  [0b00001, 0b00111, 0b11111, 0b00111, 0b00001]),
    ("▸›", [0b01000, 0b01100, 0b01110, 0b01100, 0b01000]),
    ("▲",  [0b00100, 0b00100, 0b01110, 0b01110, 0b11111]),
    ("▼",  [0b11111, 0b01110, 0b01110, 0b00100, 0b00100]),
    ("●",  [0b01110, 0b11111, 0b11111, 0b11111, 0b01110]),
    ("○",  [0b01110, 0b10001, 0b10001, 0b10001, 0b01110]),
    ("◆",  [0b00100, 0b01110, 0b11111, 0b01110, 0b00100]),
    ("✗",  [0b10001, 0b01010, 0b00100, 0b01010, 0b10001]),
    ("✓",  [0b00001, 0b00001, 0b10010, 0b01010, 0b00100]),
    ("←↩", [0b00100, 0b01000, 0b11111, 0b01000, 0b00100]),
    ("→",  [0b00100, 0b00010, 0b11111, 0b00010, 0b00100]),
    ("↑",  [0b00100, 0b01110, 0b10101, 0b00100, 0b00100]),
    ("↓",  [0b00100, 0b00100, 0b10101, 0b01110, 0b00100]),
    ("…╌", [0b00000, 0b00000, 0b00000, 0b00000, 0b10101]),
];

/// Which pixels of its cell a character inks.
pub fn pixels(c: char) -> [[bool; WIDTH]; HEIGHT] {
    let blocks = shapes::blocks(c);
    let symbol = SYMBOLS.iter().find(|(symbols, _)| symbols.contains(c));
    let is_inked = |x: usize, y: usize| match (&blocks, symbol, c) {
        (Some(blocks), ..) => blocks.iter().any(|&[left, top, width, height]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        }),
        (_, Some((_, rows)), _) => {
            let row = y.checked_sub(5).and_then(|y| rows.get(y / 2));
            row.is_some_and(|row| row >> (4 - x / 2) & 1 == 1)
        }
        (.., '╲') => x.abs_diff(y * WIDTH / HEIGHT) <= 1,
        (.., '╱') => (WIDTH - 1 - x).abs_diff(y * WIDTH / HEIGHT) <= 1,
        (.., '░') => x.is_multiple_of(2) && y.is_multiple_of(2),
        (.., '▒') => (x + y).is_multiple_of(2),
        (.., '−' | '–') => is_in_letter('-', x, y),
        _ => is_in_letter(c, x, y),
    };
    std::array::from_fn(|y| std::array::from_fn(|x| is_inked(x, y)))
}

/// The font is one picture, with sixteen letters to a row.
fn is_in_letter(c: char, x: usize, y: usize) -> bool {
    let index = FONT.glyph_mapping.index(c);
    let at = Point::new((index % 16 * WIDTH + x) as i32, (index / 16 * HEIGHT + y) as i32);
    FONT.image.pixel(at).is_some_and(|colour| colour.is_on())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::{press, watch};

    #[test]
    fn every_character_of_every_view_has_a_picture() {
        let mut app = watch(4);
        for keys in ["", "n", "u", "→ → → → → →", "End"] {
            press(&mut app, keys);
            for _ in 0..7 {
                let screen = crate::export::text(&crate::ui::render(&app, 160, 48));
                for c in screen.chars().filter(|&c| !"?\n".contains(c)) {
                    assert_ne!(pixels(c), pixels('?'), "{c}");
                }
                press(&mut app, "Tab");
            }
        }
    }
}
