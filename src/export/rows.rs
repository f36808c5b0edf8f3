//! Converts a frame for the web page: its text as rows of HTML, over one SVG of everything else.
//!
//! Each run of text, and each non-ASCII character, gets a box as wide as its columns. This keeps
//! the cells aligned in any font, with or without Hangul.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::page::{block_char_rectangles, cell_colours, split_shapes_and_text};
use super::text::visible_rows;
use crate::drawing::{self, Rgb, css_colour, escape_xml};
use crate::ui::Frame;
use nqueens_text::display_width;

pub struct WebLayers {
    pub shapes_svg: String,
    pub rows: Vec<String>,
}

/// Splits a frame into an SVG layer and rows of HTML. The frame must have been drawn with the cell
/// size in `EXPORT_SURFACE` and with the given `background`.
pub fn to_web_layers(frame: &Frame, background: Rgb) -> WebLayers {
    let style_of =
        |cell: &Cell| (cell_colours(cell, background).0, cell.modifier.contains(Modifier::BOLD));
    let render_row = |(y, cells): (u16, Vec<(usize, &Cell)>)| {
        let blank_under_picture = |(x, cell)| {
            if frame.has_picture_at(Position::new(x as u16, y)) { &Cell::EMPTY } else { cell }
        };
        let cells: Vec<&Cell> = cells.into_iter().map(blank_under_picture).collect();
        cells
            .chunk_by(|a, b| style_of(a) == style_of(b))
            .map(|run| render_span(run, style_of(run[0])))
            .collect()
    };
    WebLayers {
        shapes_svg: drawing::to_svg(&split_shapes_and_text(frame, background).0),
        rows: (0..).zip(visible_rows(&frame.buffer)).map(render_row).collect(),
    }
}

fn render_span(run: &[&Cell], (colour, is_bold): (Rgb, bool)) -> String {
    let render_cell = |cell: &&Cell| match cell.symbol() {
        symbol if symbol.is_ascii() => escape_xml(symbol),
        // The SVG layer draws this character. It stays in the text so that users can copy it.
        symbol if block_char_rectangles(cell).is_some() => format!("<i class=drawn>{symbol}</i>"),
        symbol if display_width(symbol) > 1 => format!("<i class=wide>{}</i>", escape_xml(symbol)),
        symbol => format!("<i>{}</i>", escape_xml(symbol)),
    };
    let columns: usize = run.iter().map(|cell| display_width(cell.symbol()).max(1)).sum();
    let text: String = run.iter().map(render_cell).collect();
    let weight = if is_bold { " class=bold" } else { "" };
    format!(
        "<span{weight} style=\"--columns:{columns};color:{}\">{text}</span>",
        css_colour(colour)
    )
}
