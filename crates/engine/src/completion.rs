//! Decides whether a partial board can be completed to a solution. The search always fills the
//! level with the fewest safe squares next, which answers at once where the usual order could take
//! days.

use super::{MAX_N, Search, attack_mask, full_mask, set_bit_indices};

/// Exploring this many boards takes about a millisecond.
const BOARDS_PER_SLICE: usize = 4_000;

/// A partly filled board: a mask of the safe choices for each level, and a mask of the empty
/// levels.
#[derive(Clone, Copy)]
struct PartialBoard {
    safe: [u32; MAX_N],
    empty: u32,
}

impl PartialBoard {
    /// Returns whether enough different choices are still safe to give each empty level its own. In
    /// a search by columns, there must be as many usable rows as empty columns.
    fn has_enough_choices(&self) -> bool {
        let all = set_bit_indices(self.empty).fold(0, |all, level| all | self.safe[level]);
        all.count_ones() >= self.empty.count_ones()
    }

    fn with_queen(mut self, level: usize, bit: u32) -> PartialBoard {
        self.empty &= !(1 << level);
        for (other, safe) in self.safe.iter_mut().enumerate() {
            *safe &= !attack_mask(bit, other.abs_diff(level));
        }
        self
    }
}

pub struct CompletionSearch {
    /// The partial boards that have not been explored yet.
    stack: Vec<PartialBoard>,
}

impl CompletionSearch {
    /// Starts a search for a solution that contains the puzzle's fixed queens.
    pub fn new(search: &Search) -> CompletionSearch {
        CompletionSearch {
            stack: vec![PartialBoard {
                safe: search.allowed_squares_by_level(),
                empty: full_mask(search.n),
            }],
        }
    }

    /// Searches for about a millisecond. Returns whether a solution exists, or `None` if the caller
    /// must call again.
    pub fn search_one_slice(&mut self) -> Option<bool> {
        for _ in 0..BOARDS_PER_SLICE {
            let Some(mut board) = self.stack.pop() else { return Some(false) };
            let most_constrained =
                set_bit_indices(board.empty).min_by_key(|&level| board.safe[level].count_ones());
            let Some(level) = most_constrained else {
                return Some(true);
            };
            let lowest_bit = board.safe[level] & board.safe[level].wrapping_neg();
            if lowest_bit != 0 && board.has_enough_choices() {
                board.safe[level] ^= lowest_bit;
                self.stack.extend([board, board.with_queen(level, lowest_bit)]);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Algorithm, Square};

    #[test]
    fn a_fully_blocked_row_is_detected_immediately() {
        let mut search = Search::new(32, Algorithm::default());
        search.puzzle.blocked.extend((0..32).map(|col| Square { row: 31, col }));
        assert_eq!(CompletionSearch::new(&search).search_one_slice(), Some(false));
    }
}
