//! How many cells a window is cut into. The letters are as large as a good layout allows.

/// Columns and rows, each with the narrowest cell, in CSS pixels, at which they are worth having.
const WIDE: [(u16, u16, f32); 3] = [(120, 30, 10.0), (80, 24, 6.5), (60, 20, 0.0)];
const UPRIGHT: [(u16, u16, f32); 2] = [(44, 36, 8.0), (40, 30, 0.0)];
/// Keeps a freak window from making a huge frame.
const MOST_CELLS: (u16, u16) = (240, 100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid {
    pub size: (u16, u16),
    /// The width of a cell. Its height is twice that.
    pub cell: f32,
}

impl CellGrid {
    pub fn of(width: f32, height: f32) -> CellGrid {
        let layouts = if height > width { &UPRIGHT[..] } else { &WIDE };
        let cell = |&(columns, rows, least): &(u16, u16, f32)| {
            let cell = (width / f32::from(columns)).min(height / f32::from(2 * rows));
            // Whole eighths of a pixel keep the rows of equal height.
            Some((cell * 8.0).floor() / 8.0).filter(|&cell| cell >= least)
        };
        let cell = layouts.iter().find_map(cell).unwrap_or(0.0).max(1.0);
        let (columns, rows) = ((width / cell) as u16, (height / cell / 2.0) as u16);
        CellGrid { size: (columns.min(MOST_CELLS.0), rows.min(MOST_CELLS.1)), cell }
    }
}
