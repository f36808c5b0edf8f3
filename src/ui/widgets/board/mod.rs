//! The chessboard with its labels: a picture where that can be shown, and else cells.

mod art;
mod cells;
mod scale;

pub use scale::{Grid, Scale};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::drawing::Drawing;
use crate::drawing::board::{self, Scene};
use crate::ui::context::Context;
use crate::ui::frame::Frame;
use nqueens_engine::{Order, Square};
use nqueens_text::pad_to_centre;

pub struct Board<'a> {
    pub ui: Context,
    pub scene: &'a Scene,
}

impl Board<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let grid = Grid::new(self.ui, self.scene, area);
        if !grid.area.is_empty() {
            self.labels(&grid, &mut frame.buffer);
            self.squares(&grid, frame);
        }
    }

    /// The squares alone, from the corner of `area`.
    pub fn thumbnail(self, scale: Scale, area: Rect, frame: &mut Frame) {
        let size = scale.squares(self.scene.n);
        let area = Rect::from((area.as_position(), size)).intersection(area);
        let count = |cells: u16| 0..self.scene.n.min((cells / scale.0).into());
        let grid = Grid { scale, rows: count(2 * area.height), cols: count(area.width), area };
        self.squares(&grid, frame);
    }

    fn squares(&self, grid: &Grid, frame: &mut Frame) {
        let (ui, n) = (self.ui, self.scene.n);
        let is_whole = grid.rows.len() == n && grid.cols.len() == n;
        let Some((across, down)) = ui.cell_size().filter(|_| is_whole) else {
            return cells::paint(ui, self.scene, grid, &mut frame.buffer);
        };
        let (width, height) =
            (f32::from(grid.area.width) * across, f32::from(grid.area.height) * down);
        // The squares can end halfway through the last row of cells.
        let bottom = (f32::from(grid.area.width) * down / 2.0).round();
        let mut drawing = Drawing { height, ..board::draw(self.scene, ui.palette, width, bottom) };
        if bottom < height {
            drawing.add_block((0.0, bottom), (width, height), ui.page_colour());
        }
        frame.add(grid.area, drawing);
    }

    /// The numbers of the rows and columns. Those of the step's square stand out, and so does a
    /// level that is used up. Where there is no room for all, the others give way.
    fn labels(&self, grid: &Grid, buffer: &mut Buffer) {
        let (scene, size) = (self.scene, grid.scale.0);
        let (first, pointed) =
            (Square { row: grid.rows.start, col: grid.cols.start }, scene.focused_square());
        let digits = if scene.n + self.ui.prefs.base > 10 { 2 } else { 1 };
        let every = usize::from((digits + 1u16).div_ceil(size)).next_power_of_two();
        let mut cols: Vec<_> = grid
            .cols
            .clone()
            .map(|col| (col, self.label_style(Order::Columns, col, pointed.map(|at| at.col))))
            .collect();
        let standing_out: Vec<_> =
            cols.iter().filter(|(_, style)| style.is_some()).map(|&(col, _)| col).collect();
        cols.retain(|&(col, style)| {
            let is_crowded = standing_out.iter().any(|&other| other.abs_diff(col) < every);
            style.is_some() || (col % every == 0 && !is_crowded)
        });
        for (col, style) in cols {
            let left = grid.area.x + (col - grid.cols.start) as u16 * size;
            self.label(col, style, Position::new(left, grid.area.y - 1), size.max(digits), buffer);
        }
        let margin = scale::labels(scene.n).width;
        for row in grid.rows.clone() {
            let style = self.label_style(Order::Rows, row, pointed.map(|at| at.row));
            let at = Position::new(grid.area.x - margin, grid.middle(Square { row, ..first }).y);
            let is_taken = size == 1 && pointed.is_some_and(|square| square.row / 2 == row / 2);
            if style.is_some() || size > 1 || (row % 2 == 0 && !is_taken) {
                self.label(row, style, at, margin - 1, buffer);
            }
        }
    }

    /// `None` for a label like any other.
    fn label_style(&self, kind: Order, index: usize, pointed: Option<usize>) -> Option<Style> {
        if self.scene.order == kind && self.scene.exhausted_level == Some(index) {
            Some(self.ui.theme.rejected)
        } else {
            let theme = self.ui.theme;
            (pointed == Some(index)).then_some(if theme.has_colour {
                theme.strong
            } else {
                theme.label
            })
        }
    }

    fn label(
        &self,
        index: usize,
        style: Option<Style>,
        at: Position,
        width: u16,
        buffer: &mut Buffer,
    ) {
        let text = (index + self.ui.prefs.base).to_string();
        let style = style.unwrap_or(self.ui.theme.dim);
        Span::styled(pad_to_centre(&text, width.into()), style)
            .render(Rect::new(at.x, at.y, width, 1), buffer);
    }
}
