//! A whole frame as one drawing, as a terminal would show it. SVG, PNG and GIF are made from that.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::blocks::{self, Bounds, HEIGHT, WIDTH};
use super::text::rows;
use crate::app::Surface;
use crate::drawing::{Drawing, Label, Rgb, is_dark, rgb_from_hex};
use crate::ui::Frame;
use nqueens_text::display_width;

/// Where a theme leaves the colours to the terminal, a picture is light grey on near black.
const INK: Rgb = rgb_from_hex(0xe6e6ea);
const PAPER: Rgb = rgb_from_hex(0x16171c);

/// What a frame has to be drawn for, if it is to become a page.
pub const PAGE: Surface = Surface {
    cell: Some((WIDTH as u16, HEIGHT as u16)),
    background: Some(PAPER),
    has_true_colour: true,
};

/// Cells of one row and one style, each with its column.
type TextRun<'a> = [(usize, &'a Cell)];

pub fn page(frame: &Frame) -> Drawing {
    let (mut drawing, letters) = scenery(frame, PAPER);
    letters.into_iter().for_each(|label| drawing.add_label(label));
    drawing
}

/// All but the letters, and those. `page` is the colour that the theme leaves to the terminal.
pub fn scenery(frame: &Frame, page: Rgb) -> (Drawing, Vec<Label>) {
    let colours = |cell: &Cell| colours(cell, page);
    let area = frame.buffer.area;
    let size = point(usize::from(area.width) * WIDTH, usize::from(area.height) * HEIGHT);
    let mut drawing = Drawing::new(size.0, size.1);
    let paper = frame.buffer.content.last().map_or(page, |corner| colours(corner).1);
    drawing.add_block((0.0, 0.0), size, paper);
    for picture in &frame.pictures {
        let corner =
            point(usize::from(picture.area.x) * WIDTH, usize::from(picture.area.y) * HEIGHT);
        drawing.overlay(&picture.drawing, corner);
    }
    let mut letters = Vec::new();
    for (row, mut cells) in rows(&frame.buffer).enumerate() {
        let at = |column: usize| Position::new(column as u16, row as u16);
        cells.retain(|&(column, _)| !frame.is_picture(at(column)));
        let is_one_stretch = |a: &(usize, &Cell), b: &(usize, &Cell)| {
            end(a) == b.0 && colours(a.1) == colours(b.1) && a.1.modifier == b.1.modifier
        };
        for stretch in cells.chunk_by(is_one_stretch) {
            let (columns, ground) =
                (stretch[0].0..end(&stretch[stretch.len() - 1]), colours(stretch[0].1).1);
            let is_over_picture = frame
                .pictures
                .iter()
                .any(|picture| columns.clone().any(|column| picture.area.contains(at(column))));
            if ground != paper || is_over_picture {
                let far_corner = point(columns.end * WIDTH, (row + 1) * HEIGHT);
                drawing.add_block(point(columns.start * WIDTH, row * HEIGHT), far_corner, ground);
            }
            for [left, top, across, down] in block_characters(stretch) {
                let (top, ink) = (row * HEIGHT + top, colours(stretch[0].1).0);
                drawing.add_block(point(left, top), point(left + across, top + down), ink);
            }
            if stretch[0].1.modifier.contains(Modifier::CROSSED_OUT) {
                let (top, ink) = (row * HEIGHT + HEIGHT / 2, colours(stretch[0].1).0);
                let far_corner = point(columns.end * WIDTH, top + 1);
                drawing.add_block(point(columns.start * WIDTH, top), far_corner, ink);
            }
            letters.extend(words(stretch, row, colours(stretch[0].1).0));
        }
    }
    (drawing, letters)
}

fn point(x: usize, y: usize) -> (f32, f32) {
    (x as f32, y as f32)
}

/// The column after a cell.
fn end(&(column, cell): &(usize, &Cell)) -> usize {
    column + display_width(cell.symbol()).max(1)
}

/// The foreground and the background.
pub fn colours(cell: &Cell, page: Rgb) -> (Rgb, Rgb) {
    let rgb = |colour, default| if let Color::Rgb(r, g, b) = colour { [r, g, b] } else { default };
    let (ink, paper) = (rgb(cell.fg, if is_dark(page) { INK } else { PAPER }), rgb(cell.bg, page));
    if cell.modifier.contains(Modifier::REVERSED) { (paper, ink) } else { (ink, paper) }
}

pub fn blocks_of(cell: &Cell) -> Option<Vec<Bounds>> {
    cell.symbol().chars().next().and_then(blocks::blocks)
}

/// From the top of the row. A rule is one rectangle.
fn block_characters(stretch: &TextRun) -> Vec<Bounds> {
    let mut joined: Vec<Bounds> = Vec::new();
    for &(column, cell) in stretch {
        for [left, top, across, down] in blocks_of(cell).unwrap_or_default() {
            let left = column * WIDTH + left;
            match joined.last_mut() {
                Some([start, y, length, height])
                    if (*y, *height) == (top, down)
                        && (*start..=*start + *length).contains(&left) =>
                {
                    *length = (*length).max(left + across - *start)
                }
                _ => joined.push([left, top, across, down]),
            }
        }
    }
    joined
}

/// Each word is placed by itself, so that any font keeps the columns. So is each symbol, whose
/// width depends on the font that has it.
fn words(stretch: &TextRun, row: usize, colour: Rgb) -> Vec<Label> {
    let letter_width = |cell: &Cell| {
        let symbol = cell.symbol();
        ((symbol.is_ascii() && symbol != " ") || display_width(symbol) == 2)
            .then(|| display_width(symbol))
    };
    let is_one_word = |a: &(usize, &Cell), b: &(usize, &Cell)| {
        letter_width(a.1).is_some() && letter_width(a.1) == letter_width(b.1)
    };
    let label = |word: &TextRun| Label {
        text: word.iter().map(|(_, cell)| cell.symbol()).collect(),
        origin: point(word[0].0 * WIDTH, row * HEIGHT + HEIGHT * 3 / 4),
        size: WIDTH as f32 / Label::ADVANCE,
        colour,
        is_bold: word[0].1.modifier.contains(Modifier::BOLD),
    };
    stretch.chunk_by(is_one_word).filter(|word| blocks_of(word[0].1).is_none()).map(label).collect()
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::app::tests::{press, watch};
    use crate::drawing::{Fonts, to_svg};

    #[test]
    fn text_is_escaped_and_hangul_keeps_its_columns() {
        let buffer = Buffer::with_lines(["  퀸<b>   &"]);
        let picture = to_svg(&page(&Frame { buffer, ..Frame::default() }));
        for (x, end) in [("21.7", r#"spacing="3.4">퀸"#), ("40", ">&lt;b&gt;"), ("100", ">&amp;")]
        {
            let is_it = |line: &str| {
                line.starts_with(&format!(r#"<text x="{x}" y="15""#))
                    && line.ends_with(&format!("{end}</text>"))
            };
            assert!(picture.lines().any(is_it), "{picture}");
        }
    }

    #[test]
    fn the_built_in_font_has_every_character_of_every_view() {
        let (mut app, fonts) = (watch(4), Fonts::default());
        for keys in ["", "n", "u", "→ → → → → →", "End"] {
            press(&mut app, keys);
            for _ in 0..7 {
                let screen = crate::export::text(&crate::ui::render(&app, 160, 48).buffer);
                for c in screen.chars().filter(|c| !c.is_whitespace()) {
                    assert!(fonts.can_draw(c), "{c}");
                }
                press(&mut app, "Tab");
            }
        }
    }
}
