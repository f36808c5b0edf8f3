//! Converts a frame to one drawing that looks as it would in a terminal. The SVG, PNG and GIF
//! exports are all made from that drawing.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::blocks::{self, HEIGHT, RectInCell, WIDTH};
use super::text::visible_rows;
use crate::app::DisplayCapabilities;
use crate::drawing::{Drawing, Label, Rgb, is_dark, rgb_from_hex};
use crate::ui::Frame;
use nqueens_text::display_width;

/// Where a theme uses the terminal's default colours, exported images are light grey on near black.
const LIGHT_TEXT: Rgb = rgb_from_hex(0xe6e6ea);
const DARK_BACKGROUND: Rgb = rgb_from_hex(0x16171c);

/// The display settings, such as the cell size, that a frame must be drawn with before it is
/// exported as an image.
pub const EXPORT_SURFACE: DisplayCapabilities = DisplayCapabilities {
    cell_pixels: Some((WIDTH as u16, HEIGHT as u16)),
    background: Some(DARK_BACKGROUND),
    has_true_colour: true,
    allows_motion: false,
    is_file: true,
};

/// Adjacent cells in one row that share a style, each with its column.
type TextRun<'a> = [(usize, &'a Cell)];

pub fn to_drawing(frame: &Frame) -> Drawing {
    let background = frame.background.unwrap_or(DARK_BACKGROUND);
    let (mut drawing, labels) = split_shapes_and_text(frame, background);
    for label in labels {
        drawing.add_label(label);
    }
    drawing
}

/// Returns a drawing of everything in the frame except the text, and the text as separate labels.
/// `default_background` is used where the theme leaves the background to the terminal.
pub fn split_shapes_and_text(frame: &Frame, default_background: Rgb) -> (Drawing, Vec<Label>) {
    let cell_colours = |cell: &Cell| cell_colours(cell, default_background);
    let area = frame.buffer.area;
    let size = point(usize::from(area.width) * WIDTH, usize::from(area.height) * HEIGHT);
    let mut drawing = Drawing::new(size.0, size.1);
    let frame_background =
        frame.buffer.content.last().map_or(default_background, |corner| cell_colours(corner).1);
    drawing.add_rectangle((0.0, 0.0), size, frame_background);
    for picture in &frame.pictures {
        let corner =
            point(usize::from(picture.area.x) * WIDTH, usize::from(picture.area.y) * HEIGHT);
        drawing.overlay(&picture.drawing, corner);
    }
    let mut labels = Vec::new();
    for (row, mut cells) in visible_rows(&frame.buffer).enumerate() {
        let position_of = |column: usize| Position::new(column as u16, row as u16);
        cells.retain(|&(column, _)| !frame.has_picture_at(position_of(column)));
        let is_same_run = |a: &(usize, &Cell), b: &(usize, &Cell)| {
            end_column(a) == b.0
                && cell_colours(a.1) == cell_colours(b.1)
                && a.1.modifier == b.1.modifier
        };
        for run in cells.chunk_by(is_same_run) {
            let (first_column, first_cell) = run[0];
            let columns = first_column..end_column(&run[run.len() - 1]);
            let (foreground, background) = cell_colours(first_cell);
            let is_over_picture = frame.pictures.iter().any(|picture| {
                columns.clone().any(|column| picture.area.contains(position_of(column)))
            });
            if background != frame_background || is_over_picture {
                let far_corner = point(columns.end * WIDTH, (row + 1) * HEIGHT);
                drawing.add_rectangle(
                    point(columns.start * WIDTH, row * HEIGHT),
                    far_corner,
                    background,
                );
            }
            for [left, top, width, height] in merge_block_rectangles(run) {
                let top = row * HEIGHT + top;
                drawing.add_rectangle(
                    point(left, top),
                    point(left + width, top + height),
                    foreground,
                );
            }
            if first_cell.modifier.contains(Modifier::CROSSED_OUT) {
                let top = row * HEIGHT + HEIGHT / 2;
                let far_corner = point(columns.end * WIDTH, top + 1);
                drawing.add_rectangle(point(columns.start * WIDTH, top), far_corner, foreground);
            }
            labels.extend(word_labels(run, row, foreground));
        }
    }
    (drawing, labels)
}

fn point(x: usize, y: usize) -> (f32, f32) {
    (x as f32, y as f32)
}

/// Returns the column just after a cell, allowing for wide characters.
fn end_column(&(column, cell): &(usize, &Cell)) -> usize {
    column + display_width(cell.symbol()).max(1)
}

/// Returns a cell's foreground and background colours.
pub fn cell_colours(cell: &Cell, default_background: Rgb) -> (Rgb, Rgb) {
    let rgb = |colour, default| if let Color::Rgb(r, g, b) = colour { [r, g, b] } else { default };
    let default_foreground = if is_dark(default_background) { LIGHT_TEXT } else { DARK_BACKGROUND };
    let foreground = rgb(cell.fg, default_foreground);
    let background = rgb(cell.bg, default_background);
    if cell.modifier.contains(Modifier::REVERSED) {
        (background, foreground)
    } else {
        (foreground, background)
    }
}

pub fn block_char_rectangles(cell: &Cell) -> Option<Vec<RectInCell>> {
    cell.symbol().chars().next().and_then(blocks::char_rectangles)
}

/// Returns the rectangles for the block and box-drawing characters in a run of cells, measured from
/// the top of the row. A horizontal line is merged into one rectangle.
fn merge_block_rectangles(run: &TextRun) -> Vec<RectInCell> {
    let mut merged: Vec<RectInCell> = Vec::new();
    for &(column, cell) in run {
        for [left, top, width, height] in block_char_rectangles(cell).unwrap_or_default() {
            let left = column * WIDTH + left;
            match merged.last_mut() {
                Some([start, y, length, last_height])
                    if (*y, *last_height) == (top, height)
                        && (*start..=*start + *length).contains(&left) =>
                {
                    *length = (*length).max(left + width - *start)
                }
                _ => merged.push([left, top, width, height]),
            }
        }
    }
    merged
}

/// Returns a label for each word, so that the columns line up in any font. Each symbol gets its own
/// label too, because a symbol's width depends on the font that supplies it.
fn word_labels(run: &TextRun, row: usize, colour: Rgb) -> Vec<Label> {
    let letter_width = |cell: &Cell| {
        let symbol = cell.symbol();
        let width = display_width(symbol);
        let is_letter = (symbol.is_ascii() && symbol != " ") || width == 2;
        if is_letter { Some(width) } else { None }
    };
    let is_same_word = |a: &(usize, &Cell), b: &(usize, &Cell)| {
        letter_width(a.1).is_some() && letter_width(a.1) == letter_width(b.1)
    };
    let label = |word: &TextRun| Label {
        text: word.iter().map(|(_, cell)| cell.symbol()).collect(),
        origin: point(word[0].0 * WIDTH, row * HEIGHT + HEIGHT * 3 / 4),
        size: WIDTH as f32 / Label::ADVANCE,
        colour,
        is_bold: word[0].1.modifier.contains(Modifier::BOLD),
    };
    run.chunk_by(is_same_word)
        .filter(|word| block_char_rectangles(word[0].1).is_none())
        .map(label)
        .collect()
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::app::tests::{press, watch_app};
    use crate::drawing::{Fonts, to_svg};

    #[test]
    fn text_is_escaped_and_hangul_keeps_its_columns() {
        let buffer = Buffer::with_lines(["  퀸<b>   &"]);
        let picture = to_svg(&to_drawing(&Frame { buffer, ..Frame::default() }));
        for (x, suffix) in
            [("21.7", r#"spacing="3.4">퀸"#), ("40", ">&lt;b&gt;"), ("100", ">&amp;")]
        {
            let is_expected_label = |line: &str| {
                line.starts_with(&format!(r#"<text x="{x}" y="15""#))
                    && line.ends_with(&format!("{suffix}</text>"))
            };
            assert!(picture.lines().any(is_expected_label), "{picture}");
        }
    }

    #[test]
    fn the_built_in_font_has_every_character_of_every_view() {
        let (mut app, fonts) = (watch_app(4), Fonts::default());
        for keys in ["", "n", "u", "→ → → → → →", "End"] {
            press(&mut app, keys);
            for _ in 0..7 {
                let screen = crate::export::to_plain_text(&crate::ui::render(&app, 160, 48).buffer);
                for c in screen.chars().filter(|c| !c.is_whitespace()) {
                    assert!(fonts.can_draw(c), "{c}");
                }
                press(&mut app, "Tab");
            }
        }
    }
}
