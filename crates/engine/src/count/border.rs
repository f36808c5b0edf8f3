//! Eight-fold symmetry for counting solutions.
//!
//! Every solution has a queen on each edge of the board. Those queens are fixed first. Turning or
//! mirroring the board maps one such border to another with as many solutions, so one border of
//! each class is searched and weighted by the size of its class. The edge columns are then full,
//! which leaves N−2 columns: 16-bit lanes serve up to N=18.

use super::plan::{Plan, PlannedLevel};
use crate::Masks;
use crate::{Square, attack_mask, full_mask};

/// From here on, a border always leaves some rows to search.
pub const SMALLEST: usize = 5;

/// Where along each edge its queen stands. A corner queen serves two edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Border {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
    /// N−1.
    last: usize,
}

impl Border {
    fn queens(self) -> [Square; 4] {
        let Border { top, bottom, left, right, last } = self;
        [(0, top), (last, bottom), (left, 0), (right, last)].map(|(row, col)| Square { row, col })
    }

    fn is_safe(self) -> bool {
        let queens = self.queens();
        (1..4).all(|b| (0..b).all(|a| queens[a].line_to(queens[b]).is_none()))
    }

    /// The four images that are searched differently. The other four mirror these left to right.
    fn orientations(self) -> [Border; 4] {
        let flip = |b: Border| Border {
            top: b.bottom,
            bottom: b.top,
            left: b.last - b.left,
            right: b.last - b.right,
            ..b
        };
        let transposed = Border {
            top: self.left,
            bottom: self.right,
            left: self.top,
            right: self.bottom,
            ..self
        };
        [self, flip(self), transposed, flip(transposed)]
    }

    fn mirrored(self) -> Border {
        Border {
            top: self.last - self.top,
            bottom: self.last - self.bottom,
            left: self.right,
            right: self.left,
            ..self
        }
    }

    /// The rows that have no queen yet, without the edge columns and the attacked squares.
    fn plan(self) -> Plan {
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
        Plan { start: Masks::default(), levels, solutions_only: true }
    }
}

pub struct Class {
    border: Border,
    pub weight: u64,
}

impl Class {
    /// The orientation with the fewest open squares early, where they multiply the most work.
    pub fn plan(&self) -> Plan {
        let cost = |plan: &Plan| {
            let early = plan.levels.len() * 2 / 3;
            plan.levels[..early]
                .iter()
                .map(|level| u128::from(level.open.count_ones()))
                .product::<u128>()
        };
        let [first, rest @ ..] = self.border.orientations().map(Border::plan);
        rest.into_iter()
            .fold(first, |best, plan| if cost(&plan) < cost(&best) { plan } else { best })
    }
}

pub fn classes(n: usize) -> Vec<Class> {
    let class_of = |border: Border| {
        let images = border.orientations().into_iter().flat_map(|image| [image, image.mirrored()]);
        let is_first = images.clone().all(|image| image >= border);
        (is_first && border.is_safe()).then(|| Class {
            border,
            weight: 8 / images.filter(|&image| image == border).count() as u64,
        })
    };
    let borders = (0..n.pow(4)).map(|k| Border {
        top: k / n.pow(3),
        bottom: k / n / n % n,
        left: k / n % n,
        right: k % n,
        last: n - 1,
    });
    // The first of a class has its top queen in the left half.
    borders.take_while(|border| 2 * border.top < n).filter_map(class_of).collect()
}
