//! Divides the room for the stage into character cells. The cells are made as large as possible
//! while leaving enough rows and columns for the panes.

use ratatui::layout::Size;

/// The layouts to try, in order. Each has its columns, its rows, and the minimum cell width in CSS
/// pixels at which the layout is worth using.
const LAYOUTS: [(u16, u16, f32); 3] = [(120, 24, 10.0), (96, 21, 8.5), (80, 18, MIN_CELL_WIDTH)];
/// Cells never get narrower than this, which gives a 13-pixel font. The panes are stacked instead,
/// so the browser's zoom enlarges them.
const MIN_CELL_WIDTH: f32 = 7.75;
/// The panes cannot be drawn in fewer columns, so a narrower window does get smaller cells.
const MIN_COLUMNS: u16 = 40;
/// Limits the columns and rows, so that an extreme window size cannot produce a huge frame.
const MAX_GRID_SIZE: Size = Size::new(240, 100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid {
    pub size: Size,
    /// The width of a character cell in CSS pixels. A cell is twice as tall as it is wide.
    pub cell_width: f32,
}

impl CellGrid {
    pub fn for_room(width: f32, height: f32) -> CellGrid {
        // Rounding down to an eighth of a pixel keeps all rows the same height.
        let round = |exact: f32| (exact * 8.0).floor() / 8.0;
        let fit_layout = |&(columns, rows, min_cell_width): &(u16, u16, f32)| {
            let fitting = round((width / f32::from(columns)).min(height / f32::from(2 * rows)));
            if fitting >= min_cell_width { Some(fitting) } else { None }
        };
        let narrowest = round(width / f32::from(MIN_COLUMNS)).clamp(1.0, MIN_CELL_WIDTH);
        let cell_width = LAYOUTS.iter().find_map(fit_layout).unwrap_or(narrowest);
        let columns = ((width / cell_width) as u16).clamp(MIN_COLUMNS, MAX_GRID_SIZE.width);
        let rows = ((height / cell_width / 2.0) as u16).clamp(1, MAX_GRID_SIZE.height);
        CellGrid { size: Size::new(columns, rows), cell_width }
    }
}
