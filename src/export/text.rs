//! Converts a screen buffer to plain text.

use ratatui::buffer::{Buffer, Cell};

use nqueens_text::display_width;

/// Returns the visible cells of each row of a buffer, with their columns.
pub fn visible_rows(buffer: &Buffer) -> impl Iterator<Item = Vec<(usize, &Cell)>> {
    buffer.content.chunks(usize::from(buffer.area.width).max(1)).map(visible_cells)
}

/// Returns a row's cells with their columns, leaving out the cells that a wide character covers.
pub fn visible_cells(row: &[Cell]) -> Vec<(usize, &Cell)> {
    let is_wide = |symbol: &str| !symbol.is_ascii() && display_width(symbol) > 1;
    let is_covered = |x: usize| x > 0 && is_wide(row[x - 1].symbol());
    row.iter().enumerate().filter(|&(x, _)| !is_covered(x)).collect()
}

pub fn to_plain_text(buffer: &Buffer) -> String {
    let line = |row: Vec<(usize, &Cell)>| {
        row.iter().map(|(_, cell)| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    visible_rows(buffer).map(line).collect()
}
