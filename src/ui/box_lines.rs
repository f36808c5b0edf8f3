//! Joins horizontal and vertical lines into box-drawing characters.

use std::collections::BTreeMap;

pub const UP: usize = 1;
pub const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;
/// The box-drawing characters, indexed by a bit mask of the directions in which they connect.
const SYMBOLS: [char; 16] =
    [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

/// A column and a row. The column is negative for a cell to the left of the window.
type CellPosition = (i32, u16);

/// The cells that some lines pass through. Each line has an emphasis, and a cell where several
/// lines meet gets the strongest.
#[derive(Default)]
pub struct BoxLines<Emphasis> {
    cells: BTreeMap<CellPosition, (usize, Emphasis)>,
}

impl<Emphasis: Copy + Default + Ord> BoxLines<Emphasis> {
    /// Extends a line from the centre of a cell to one of its edges.
    pub fn connect(&mut self, at: CellPosition, direction: usize, emphasis: Emphasis) {
        let cell = self.cells.entry(at).or_default();
        *cell = (cell.0 | direction, cell.1.max(emphasis));
    }

    /// Adds a line through the centres of the given corners.
    pub fn add_line(&mut self, corners: &[CellPosition], emphasis: Emphasis) {
        for pair in corners.windows(2) {
            let (left, top) = pair[0].min(pair[1]);
            let (right, bottom) = pair[0].max(pair[1]);
            for x in left..right {
                self.connect((x, top), RIGHT, emphasis);
                self.connect((x + 1, top), LEFT, emphasis);
            }
            for y in top..bottom {
                self.connect((left, y), DOWN, emphasis);
                self.connect((left, y + 1), UP, emphasis);
            }
        }
    }

    pub fn into_symbols(self) -> impl Iterator<Item = (CellPosition, char, Emphasis)> {
        let cells = self.cells.into_iter();
        cells.map(|(at, (directions, emphasis))| (at, SYMBOLS[directions], emphasis))
    }
}
