//! The chessboard and its labels. The board is drawn as an image if the terminal supports images,
//! and in text cells otherwise.

mod art;
mod cells;
mod lines;
mod scale;

pub use scale::{BoardGrid, BoardScale};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::drawing::Drawing;
use crate::drawing::board::{self, BoardScene};
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use nqueens_engine::{FillOrder, Square};
use nqueens_text::pad_to_centre;

pub struct Board<'a> {
    pub ui: UiContext,
    pub scene: &'a BoardScene,
}

impl Board<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let grid = BoardGrid::new(self.ui, self.scene, area);
        if !grid.area.is_empty() {
            self.draw_labels(&grid, &mut frame.buffer);
            self.draw_squares(&grid, frame);
        }
    }

    /// Draws the squares without labels, starting at the top left corner of `area`.
    pub fn draw_thumbnail(self, scale: BoardScale, area: Rect, frame: &mut Frame) {
        let size = scale.size_without_labels(self.scene.n);
        let area = Rect::from((area.as_position(), size)).intersection(area);
        let count = |cells: u16| 0..self.scene.n.min((cells / scale.0).into());
        let grid = BoardGrid { scale, rows: count(2 * area.height), cols: count(area.width), area };
        self.draw_squares(&grid, frame);
    }

    fn draw_squares(&self, grid: &BoardGrid, frame: &mut Frame) {
        let ui = self.ui;
        let n = self.scene.n;
        let is_fully_visible = grid.rows.len() == n && grid.cols.len() == n;
        let cell_size = if is_fully_visible { ui.cell_size() } else { None };
        let Some((cell_width, cell_height)) = cell_size else {
            return cells::paint(ui, self.scene, grid, &mut frame.buffer);
        };
        let width = f32::from(grid.area.width) * cell_width;
        let height = f32::from(grid.area.height) * cell_height;
        // The squares can end halfway through the last row of cells.
        let bottom = (f32::from(grid.area.width) * cell_height / 2.0).round();
        let mut drawing = Drawing { height, ..board::draw(self.scene, ui.palette, width, bottom) };
        if bottom < height {
            drawing.add_rectangle((0.0, bottom), (width, height), ui.background_colour());
        }
        frame.add_picture(grid.area, drawing);
    }

    /// Draws the row and column numbers. The numbers of the focused square are highlighted, as is
    /// the number of a row or column that is a dead end. If not all numbers fit, the highlighted
    /// numbers take priority.
    fn draw_labels(&self, grid: &BoardGrid, buffer: &mut Buffer) {
        let scene = self.scene;
        let size = grid.scale.0;
        let first = Square { row: grid.rows.start, col: grid.cols.start };
        let focused = scene.focused_square();
        let digits = if scene.n + self.ui.prefs.base > 10 { 2 } else { 1 };
        let interval = usize::from((digits + 1u16).div_ceil(size)).next_power_of_two();
        let mut cols: Vec<_> = grid
            .cols
            .clone()
            .map(|col| {
                (
                    col,
                    self.highlighted_label_style(FillOrder::Columns, col, focused.map(|at| at.col)),
                )
            })
            .collect();
        let highlighted: Vec<_> =
            cols.iter().filter(|(_, style)| style.is_some()).map(|&(col, _)| col).collect();
        cols.retain(|&(col, style)| {
            let is_crowded = highlighted.iter().any(|&other| other.abs_diff(col) < interval);
            style.is_some() || (col % interval == 0 && !is_crowded)
        });
        for (col, style) in cols {
            let left = grid.area.x + (col - grid.cols.start) as u16 * size;
            let at = Position::new(left, grid.area.y - 1);
            self.draw_label(col, style, at, size.max(digits), buffer);
        }
        let margin = scale::label_margins(scene.n).width;
        for row in grid.rows.clone() {
            let style =
                self.highlighted_label_style(FillOrder::Rows, row, focused.map(|at| at.row));
            let at =
                Position::new(grid.area.x - margin, grid.centre_cell(Square { row, ..first }).y);
            let is_taken = size == 1 && focused.is_some_and(|square| square.row / 2 == row / 2);
            if style.is_some() || size > 1 || (row % 2 == 0 && !is_taken) {
                self.draw_label(row, style, at, margin - 1, buffer);
            }
        }
    }

    /// Returns the style of a highlighted label, or `None` for an ordinary label.
    fn highlighted_label_style(
        &self,
        kind: FillOrder,
        index: usize,
        focused: Option<usize>,
    ) -> Option<Style> {
        let theme = self.ui.theme;
        if self.scene.order == kind && self.scene.exhausted_level == Some(index) {
            return Some(theme.rejected);
        }
        if focused != Some(index) {
            return None;
        }
        Some(if theme.has_colour { theme.strong } else { theme.label })
    }

    fn draw_label(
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
