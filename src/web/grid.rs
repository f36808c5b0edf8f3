//! Divides the browser window into character cells. The cells are made as large as possible while
//! leaving enough rows and columns for the panes.

/// The layouts to try, in order. Each has its columns, its rows, and the minimum cell width in CSS
/// pixels at which the layout is worth using.
const LANDSCAPE_LAYOUTS: [(u16, u16, f32); 3] = [(120, 30, 10.0), (80, 24, 6.5), (60, 20, 0.0)];
const PORTRAIT_LAYOUTS: [(u16, u16, f32); 2] = [(44, 36, 8.0), (40, 30, 0.0)];
/// Limits the columns and rows, so that an extreme window size cannot produce a huge frame.
const MAX_GRID_SIZE: (u16, u16) = (240, 100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid {
    pub size: (u16, u16),
    /// The width of a character cell in CSS pixels. A cell is twice as tall as it is wide.
    pub cell_width: f32,
}

impl CellGrid {
    pub fn for_window(width: f32, height: f32) -> CellGrid {
        let layouts = if height > width { &PORTRAIT_LAYOUTS[..] } else { &LANDSCAPE_LAYOUTS };
        let fit_layout = |&(columns, rows, min_cell_width): &(u16, u16, f32)| {
            let exact = (width / f32::from(columns)).min(height / f32::from(2 * rows));
            // Rounding down to an eighth of a pixel keeps all rows the same height.
            let rounded = (exact * 8.0).floor() / 8.0;
            if rounded >= min_cell_width { Some(rounded) } else { None }
        };
        let cell_width = layouts.iter().find_map(fit_layout).unwrap_or(0.0).max(1.0);
        let columns = (width / cell_width) as u16;
        let rows = (height / cell_width / 2.0) as u16;
        CellGrid { size: (columns.min(MAX_GRID_SIZE.0), rows.min(MAX_GRID_SIZE.1)), cell_width }
    }
}
