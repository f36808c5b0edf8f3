//! How large the squares are, and where each one lies in the pane.

use std::ops::Range;

use super::Scene;
use crate::engine::Square;
use crate::ui::scroll::window;

/// The border and the labels: columns at the left and right, rows at the top and bottom.
const LEFT: usize = 4;
const RIGHT: usize = 1;
const TOP: usize = 2;
const BOTTOM: usize = 1;

/// A square's size in cells. A cell is about twice as tall as wide, and an odd width has a middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub width: usize,
    pub height: usize,
}

impl Scale {
    pub const SMALLEST: Scale = Scale { width: 3, height: 1 };

    /// The largest at which the whole board fits a pane, or else the smallest.
    pub fn fit(n: usize, width: impl Into<usize>, height: impl Into<usize>) -> Scale {
        let (width, height) = (width.into(), height.into());
        let sizes = (2..=8).rev().map(|height| Scale { width: 2 * height + 1, height });
        sizes
            .chain([Scale { width: 4, height: 2 }])
            .find(|scale| {
                usize::from(scale.pane_width(n)) <= width
                    && usize::from(scale.pane_height(n)) <= height
            })
            .unwrap_or(Scale::SMALLEST)
    }

    pub fn pane_width(self, n: usize) -> u16 {
        (LEFT + n * self.width + RIGHT) as u16
    }

    pub fn pane_height(self, n: usize) -> u16 {
        (TOP + n * self.height + BOTTOM) as u16
    }
}

pub struct Grid {
    pub scale: Scale,
    /// The part of the board that is in view.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    left: usize,
    top: usize,
}

impl Grid {
    pub fn new(scene: &Scene, width: usize, height: usize) -> Grid {
        let scale = Scale::fit(scene.n, width, height);
        let (across, down) =
            (width.saturating_sub(LEFT + RIGHT), height.saturating_sub(TOP + BOTTOM));
        let focus = scene.focus.unwrap_or_default();
        let cols = window(scene.n, across / scale.width, focus.col);
        let rows = window(scene.n, down / scale.height, focus.row);
        let left = LEFT + (across - cols.len() * scale.width) / 2;
        let top = TOP + (down - rows.len() * scale.height) / 2;
        Grid { scale, rows, cols, left, top }
    }

    pub fn square_at(&self, x: usize, y: usize) -> Option<Square> {
        let row = self.rows.clone().nth(y.checked_sub(self.top)? / self.scale.height)?;
        Some(Square {
            row,
            col: self.cols.clone().nth(x.checked_sub(self.left)? / self.scale.width)?,
        })
    }

    /// The top left cell of a square that is in view.
    pub fn corner(&self, square: Square) -> (usize, usize) {
        let x = self.left + (square.col - self.cols.start) * self.scale.width;
        (x, self.top + (square.row - self.rows.start) * self.scale.height)
    }
}
