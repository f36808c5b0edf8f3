//! How large the squares are, and where each one lies.

use std::ops::Range;

use ratatui::layout::{Constraint, Position, Rect, Size};

use crate::drawing::board::Scene;
use crate::ui::context::Context;
use crate::ui::scroll::window;
use nqueens_engine::Square;

/// The columns at the left and the rows at the top that hold the labels.
pub fn labels(n: usize) -> Size {
    Size::new(if n < 10 { 2 } else { 3 }, 1)
}

/// A square's width in cells. It is half as many cells high, which looks square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale(pub u16);

impl Scale {
    /// Largest first. Where two squares share a cell, only colour can tell them apart.
    pub fn all(ui: Context) -> impl Iterator<Item = Scale> {
        let has_half_cells = ui.theme.has_colour && !ui.prefs.ascii;
        [16, 14, 12, 10, 8, 6, 4, 3, 2, 1]
            .into_iter()
            .filter(move |width| has_half_cells || width % 2 == 0)
            .map(Scale)
    }

    /// The largest at which the whole board fits, or else the smallest.
    pub fn fit(ui: Context, n: usize, room: Size) -> Scale {
        let fits = |scale: &Scale| {
            scale.size(n).width <= room.width && scale.size(n).height <= room.height
        };
        Scale::all(ui).find(fits).or(Scale::all(ui).last()).expect("there are scales")
    }

    /// The squares alone.
    pub fn squares(self, n: usize) -> Size {
        Size::new(n as u16 * self.0, (n as u16 * self.0).div_ceil(2))
    }

    /// With the labels.
    pub fn size(self, n: usize) -> Size {
        let Size { width, height } = self.squares(n);
        Size::new(labels(n).width + width, labels(n).height + height)
    }
}

pub struct Grid {
    pub scale: Scale,
    /// The part of the board that is in view: all of it, unless the window is very small.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// Where the squares are.
    pub area: Rect,
}

impl Grid {
    /// A labelled board in the middle of `area`.
    pub fn new(ui: Context, scene: &Scene, area: Rect) -> Grid {
        let scale = Scale::fit(ui, scene.n, area.as_size());
        let (size, focus) = (scale.size(scene.n), scene.focused_square().unwrap_or_default());
        let whole = area.centered(Constraint::Length(size.width), Constraint::Length(size.height));
        let labels = labels(scene.n);
        let (width, height) =
            (whole.width.saturating_sub(labels.width), whole.height.saturating_sub(labels.height));
        Grid {
            scale,
            rows: window(scene.n, (2 * height / scale.0).into(), focus.row),
            cols: window(scene.n, (width / scale.0).into(), focus.col),
            area: Rect::new(whole.x + labels.width, whole.y + labels.height, width, height),
        }
    }

    pub fn square_at(&self, at: Position) -> Option<Square> {
        let (x, y) = (at.x.checked_sub(self.area.x)?, at.y.checked_sub(self.area.y)?);
        let row = self.rows.clone().nth((2 * y / self.scale.0).into())?;
        Some(Square { row, col: self.cols.clone().nth((x / self.scale.0).into())? })
    }

    /// The columns of a square that is in view, and its rows, counted in halves of a cell.
    pub fn extent(&self, square: Square) -> (Range<u16>, Range<u16>) {
        let size = self.scale.0;
        let left = self.area.x + (square.col - self.cols.start) as u16 * size;
        let top = 2 * self.area.y + (square.row - self.rows.start) as u16 * size;
        (left..left + size, top..top + size)
    }

    /// The cell that holds a character in the middle of a square that is in view.
    pub fn middle(&self, square: Square) -> Position {
        let ((columns, halves), inset) = (self.extent(square), (self.scale.0 - 1) / 2);
        Position::new(columns.start + inset, (halves.start + inset) / 2)
    }
}
