//! A picture as plain text.

use ratatui::buffer::{Buffer, Cell};

use nqueens_text::display_width;

/// Each row's cells with their columns, without those that a wide character covers.
pub fn rows(buffer: &Buffer) -> impl Iterator<Item = Vec<(usize, &Cell)>> {
    buffer.content.chunks(usize::from(buffer.area.width).max(1)).map(cells)
}

/// The same for one row.
pub fn cells(row: &[Cell]) -> Vec<(usize, &Cell)> {
    let is_wide = |symbol: &str| !symbol.is_ascii() && display_width(symbol) > 1;
    let is_covered = |x: usize| x > 0 && is_wide(row[x - 1].symbol());
    row.iter().enumerate().filter(|&(x, _)| !is_covered(x)).collect()
}

pub fn text(buffer: &Buffer) -> String {
    let line = |row: Vec<(usize, &Cell)>| {
        row.iter().map(|(_, cell)| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows(buffer).map(line).collect()
}
