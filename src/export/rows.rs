//! A frame for a web page: its letters as rows of HTML, over one SVG of everything else.
//!
//! Each run of text, and each character that is not ASCII, has a box of its own columns. So no
//! font, with or without Hangul, can push a cell out of line.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::page::{blocks_of, colours, scenery};
use super::text::rows;
use crate::drawing::{self, Rgb, css_colour, escape_xml};
use crate::ui::Frame;
use nqueens_text::display_width;

pub struct Layers {
    pub scenery: String,
    pub rows: Vec<String>,
    /// The colours of the page and of its plain text.
    pub paper: String,
    pub ink: String,
}

/// The frame must have been drawn for the cells of a [`super::PAGE`], on this `background`.
pub fn layers(frame: &Frame, background: Rgb) -> Layers {
    let look = |cell: &Cell| (colours(cell, background).0, cell.modifier.contains(Modifier::BOLD));
    let row = |(y, cells): (u16, Vec<(usize, &Cell)>)| {
        let seen = |(x, cell)| {
            if frame.is_picture(Position::new(x as u16, y)) { &Cell::EMPTY } else { cell }
        };
        let cells: Vec<&Cell> = cells.into_iter().map(seen).collect();
        cells.chunk_by(|a, b| look(a) == look(b)).map(|run| span(run, look(run[0]))).collect()
    };
    let (ink, paper) = colours(frame.buffer.content.last().unwrap_or(&Cell::EMPTY), background);
    Layers {
        scenery: drawing::to_svg(&scenery(frame, background).0),
        rows: (0..).zip(rows(&frame.buffer)).map(row).collect(),
        paper: css_colour(paper),
        ink: css_colour(ink),
    }
}

fn span(run: &[&Cell], (colour, is_bold): (Rgb, bool)) -> String {
    let letter = |cell: &&Cell| match cell.symbol() {
        symbol if symbol.is_ascii() => escape_xml(symbol),
        // The scenery has its shape. It stays in the text, to be copied.
        symbol if blocks_of(cell).is_some() => format!("<i class=drawn>{symbol}</i>"),
        symbol if display_width(symbol) > 1 => format!("<i class=wide>{}</i>", escape_xml(symbol)),
        symbol => format!("<i>{}</i>", escape_xml(symbol)),
    };
    let columns: usize = run.iter().map(|cell| display_width(cell.symbol()).max(1)).sum();
    let (text, weight) =
        (run.iter().map(letter).collect::<String>(), if is_bold { " class=bold" } else { "" });
    format!(
        "<span{weight} style=\"--columns:{columns};color:{}\">{text}</span>",
        css_colour(colour)
    )
}
