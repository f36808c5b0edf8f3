//! Uses the board's eight symmetries to count solutions faster.
//!
//! Every solution has a queen on each edge of the board, and those border queens are fixed first.
//! Rotating or reflecting the board maps one border to another with the same number of solutions,
//! so only one border of each symmetry class is searched, and its count is multiplied by the size
//! of the class. The edge columns are then full, which leaves N−2 columns, so 16-bit lanes are
//! enough up to N=18.

use super::plan::{CountingPlan, PlannedLevel};
use crate::AttackMasks;
use crate::{Square, attack_mask, full_mask};

/// The smallest board size on which some rows are always still empty after a queen has been placed
/// on each edge.
pub const MIN_N: usize = 5;

/// The position of the queen along each edge of the board. A corner queen belongs to two edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BorderQueens {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
    /// The index of the last row and column, which is N−1.
    last: usize,
}

impl BorderQueens {
    fn queens(self) -> [Square; 4] {
        let BorderQueens { top, bottom, left, right, last } = self;
        [(0, top), (last, bottom), (left, 0), (right, last)].map(|(row, col)| Square { row, col })
    }

    fn is_safe(self) -> bool {
        let queens = self.queens();
        (1..4).all(|b| (0..b).all(|a| queens[a].board_line_to(queens[b]).is_none()))
    }

    /// Returns the four orientations of this border that lead to different searches. The other four
    /// orientations are their left-to-right reflections.
    fn orientations(self) -> [BorderQueens; 4] {
        let flip = |b: BorderQueens| BorderQueens {
            top: b.bottom,
            bottom: b.top,
            left: b.last - b.left,
            right: b.last - b.right,
            ..b
        };
        let transposed = BorderQueens {
            top: self.left,
            bottom: self.right,
            left: self.top,
            right: self.bottom,
            ..self
        };
        [self, flip(self), transposed, flip(transposed)]
    }

    fn reflected(self) -> BorderQueens {
        BorderQueens {
            top: self.last - self.top,
            bottom: self.last - self.bottom,
            left: self.right,
            right: self.left,
            ..self
        }
    }

    /// Plans a search of the rows that have no queen yet, excluding the edge columns and the
    /// attacked squares.
    fn plan_search(self) -> CountingPlan {
        let queens = self.queens();
        let mut levels = Vec::with_capacity(self.last);
        let mut previous = 0;
        for row in (1..self.last).filter(|&row| row != self.left && row != self.right) {
            let attacked = queens
                .iter()
                .fold(0, |mask, queen| mask | attack_mask(1 << queen.col, row.abs_diff(queen.row)));
            levels.push(PlannedLevel {
                open: !attacked >> 1 & full_mask(self.last - 1),
                shift: (row - previous) as u32,
            });
            previous = row;
        }
        CountingPlan { start: AttackMasks::default(), levels, solutions_only: true }
    }
}

pub struct SymmetryClass {
    border: BorderQueens,
    pub weight: u64,
}

impl SymmetryClass {
    /// Plans the search in the orientation that has the fewest open squares in its early rows,
    /// where each open square multiplies the work the most.
    pub fn plan_search(&self) -> CountingPlan {
        let cost = |plan: &CountingPlan| {
            let early = plan.levels.len() * 2 / 3;
            plan.levels[..early]
                .iter()
                .map(|level| u128::from(level.open.count_ones()))
                .product::<u128>()
        };
        let plans = self.border.orientations().map(BorderQueens::plan_search);
        plans.into_iter().min_by_key(cost).expect("a border has four orientations")
    }
}

pub fn symmetry_classes(n: usize) -> Vec<SymmetryClass> {
    let class_of = |border: BorderQueens| {
        let images = border.orientations().into_iter().flat_map(|image| [image, image.reflected()]);
        let is_first = images.clone().all(|image| image >= border);
        if !is_first || !border.is_safe() {
            return None;
        }
        let self_symmetries = images.filter(|&image| image == border).count() as u64;
        Some(SymmetryClass { border, weight: 8 / self_symmetries })
    };
    let borders = (0..n.pow(4)).map(|k| BorderQueens {
        top: k / n.pow(3),
        bottom: k / n / n % n,
        left: k / n % n,
        right: k % n,
        last: n - 1,
    });
    // Each symmetry class is represented by its border that sorts first. That border's top queen is
    // never in the right half of the board, so the remaining borders can be skipped.
    borders.take_while(|border| 2 * border.top < n).filter_map(class_of).collect()
}
