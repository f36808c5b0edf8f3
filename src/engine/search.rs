//! Which search to run.

use super::{MAX_N, Order, Square, full_mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Flags,
}

impl Algorithm {
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Flags => "flags",
        }
    }

    pub fn default_order(self) -> Order {
        Order::Columns
    }
}

/// Everything that decides a run's events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub n: usize,
    pub algorithm: Algorithm,
    pub order: Order,
}

impl Search {
    pub fn new(n: usize, algorithm: Algorithm) -> Search {
        Search { n, algorithm, order: algorithm.default_order() }
    }

    /// For each level, a mask of the choices that may be taken.
    pub fn open_squares(&self) -> [u32; MAX_N] {
        [full_mask(self.n); MAX_N]
    }

    /// Whether a queen's attack matters to this search. Her own level does not: the search
    /// never tests there again.
    pub fn threatens(&self, queen: Square, square: Square) -> bool {
        queen.line_to(square).is_some_and(|line| line != self.order.level_line())
    }
}
