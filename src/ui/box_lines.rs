//! Chooses the box-drawing character for a cell where lines meet.

pub const UP: usize = 1;
pub const DOWN: usize = 2;
pub const LEFT: usize = 4;
pub const RIGHT: usize = 8;

/// Returns the character that connects in the given directions, which are combined as bits.
pub fn line_symbol(directions: usize) -> char {
    const SYMBOLS: [char; 16] =
        [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];
    SYMBOLS[directions]
}
