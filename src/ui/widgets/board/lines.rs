//! Draws lines of attack with half blocks. Half a cell is about as high as it is wide, so each half
//! serves as one pixel.

use super::BoardGrid;
use crate::drawing::board::{Ray, RayKind};
use nqueens_engine::{BoardLine, Square};

/// Returns true if a ray that crosses `square` covers a half cell in it. The half cell is given by
/// its screen column and its row, counted in half cells.
pub fn covers(ray: &Ray, grid: &BoardGrid, square: Square, (x, half_row): (u16, u16)) -> bool {
    let (columns, half_rows) = grid.square_bounds(square);
    let centre = f32::from(grid.scale.0 - 1) / 2.0;
    let right = f32::from(x - columns.start) - centre;
    let down = f32::from(half_row - half_rows.start) - centre;
    let diagonal_reach = if ray.kind == RayKind::Attack { 1.0 } else { 0.0 };
    match ray.line {
        BoardLine::Row => half_row / 2 == grid.centre_cell(square).y,
        BoardLine::Column => right.abs() < 1.0,
        BoardLine::Rising => (right + down).abs() <= diagonal_reach,
        BoardLine::Falling => (right - down).abs() <= diagonal_reach,
    }
}
