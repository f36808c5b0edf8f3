//! The size of the board's squares and their positions on the screen.

use std::ops::Range;

use ratatui::layout::{Constraint, Position, Rect, Size};

use crate::drawing::board::BoardScene;
use crate::ui::context::UiContext;
use crate::ui::scroll::visible_range;
use nqueens_engine::Square;

/// Returns the width of the left margin and the height of the top margin, which hold the labels.
pub fn label_margins(n: usize) -> Size {
    Size::new(if n < 10 { 2 } else { 3 }, 1)
}

/// The width of a board square in terminal cells. The square is half as many cells high, because a
/// cell is about twice as high as it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardScale(pub u16);

impl BoardScale {
    /// Returns the usable scales, largest first. Odd scales need colour, because two squares then
    /// share a cell and only colour can tell them apart.
    pub fn all(ui: UiContext) -> impl Iterator<Item = BoardScale> {
        let has_half_cells = ui.theme.has_colour && !ui.prefs.ascii;
        [16, 14, 12, 10, 8, 6, 4, 3, 2, 1]
            .into_iter()
            .filter(move |width| has_half_cells || width % 2 == 0)
            .map(BoardScale)
    }

    /// Returns the largest scale at which the whole board fits, or the smallest scale if none fits.
    pub fn largest_fitting(ui: UiContext, n: usize, available: Size) -> BoardScale {
        let fits = |scale: &BoardScale| {
            scale.size_with_labels(n).width <= available.width
                && scale.size_with_labels(n).height <= available.height
        };
        BoardScale::all(ui).find(fits).or(BoardScale::all(ui).last()).expect("there are scales")
    }

    /// Returns the size of the board without its labels.
    pub fn size_without_labels(self, n: usize) -> Size {
        Size::new(n as u16 * self.0, (n as u16 * self.0).div_ceil(2))
    }

    /// Returns the size of the board including its labels.
    pub fn size_with_labels(self, n: usize) -> Size {
        let Size { width, height } = self.size_without_labels(n);
        Size::new(label_margins(n).width + width, label_margins(n).height + height)
    }
}

/// Maps the squares of the board to terminal cells.
pub struct BoardGrid {
    pub scale: BoardScale,
    /// The visible rows of the board. All rows and columns are visible unless the window is very
    /// small.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    /// The screen area that the squares cover, without the labels.
    pub area: Rect,
}

impl BoardGrid {
    /// Lays out a board and its labels in the centre of `area`.
    pub fn new(ui: UiContext, scene: &BoardScene, area: Rect) -> BoardGrid {
        let scale = BoardScale::largest_fitting(ui, scene.n, area.as_size());
        let size = scale.size_with_labels(scene.n);
        let focus = scene.focused_square().unwrap_or_default();
        let whole = area.centered(Constraint::Length(size.width), Constraint::Length(size.height));
        let margins = label_margins(scene.n);
        let width = whole.width.saturating_sub(margins.width);
        let height = whole.height.saturating_sub(margins.height);
        BoardGrid {
            scale,
            rows: visible_range(scene.n, (2 * height / scale.0).into(), focus.row),
            cols: visible_range(scene.n, (width / scale.0).into(), focus.col),
            area: Rect::new(whole.x + margins.width, whole.y + margins.height, width, height),
        }
    }

    pub fn square_at(&self, at: Position) -> Option<Square> {
        let x = at.x.checked_sub(self.area.x)?;
        let y = at.y.checked_sub(self.area.y)?;
        let row = self.rows.clone().nth((2 * y / self.scale.0).into())?;
        Some(Square { row, col: self.cols.clone().nth((x / self.scale.0).into())? })
    }

    /// Returns the screen columns and rows that a visible square covers. The rows are counted in
    /// half cells.
    pub fn square_bounds(&self, square: Square) -> (Range<u16>, Range<u16>) {
        let size = self.scale.0;
        let left = self.area.x + (square.col - self.cols.start) as u16 * size;
        let top = 2 * self.area.y + (square.row - self.rows.start) as u16 * size;
        (left..left + size, top..top + size)
    }

    /// Returns the position of the cell at the centre of a visible square.
    pub fn centre_cell(&self, square: Square) -> Position {
        let (columns, half_rows) = self.square_bounds(square);
        let inset = (self.scale.0 - 1) / 2;
        Position::new(columns.start + inset, (half_rows.start + inset) / 2)
    }
}
