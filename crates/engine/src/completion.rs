//! Whether some queens can be completed to a solution. It always goes on at the level with the
//! fewest safe squares, which answers at once where the plain order could take days.

use super::{MAX_N, Search, attack_mask};

/// For each level the safe choices, and which levels have no queen yet.
#[derive(Clone, Copy)]
struct PartialBoard {
    safe: [u32; MAX_N],
    empty: u32,
}

impl PartialBoard {
    /// Whether the empty levels have as many choices between them as they need.
    fn has_room(&self) -> bool {
        let all = super::choices(self.empty).fold(0, |all, level| all | self.safe[level]);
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

pub struct Completion {
    /// Boards still to be looked into.
    stack: Vec<PartialBoard>,
}

impl Completion {
    /// The queens to complete are the puzzle's fixed ones.
    pub fn new(search: &Search) -> Completion {
        Completion {
            stack: vec![PartialBoard {
                safe: search.open_squares(),
                empty: super::full_mask(search.n),
            }],
        }
    }

    /// Works for about a millisecond. `None` means: call again.
    pub fn work(&mut self) -> Option<bool> {
        for _ in 0..4_000 {
            let Some(mut position) = self.stack.pop() else { return Some(false) };
            let Some(level) = super::choices(position.empty)
                .min_by_key(|&level| position.safe[level].count_ones())
            else {
                return Some(true);
            };
            let bit = position.safe[level] & position.safe[level].wrapping_neg();
            if bit != 0 && position.has_room() {
                position.safe[level] ^= bit;
                self.stack.extend([position, position.with_queen(level, bit)]);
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
    fn a_blocked_row_is_seen_at_once() {
        let mut search = Search::new(32, Algorithm::default());
        search.puzzle.blocked.extend((0..32).map(|col| Square { row: 31, col }));
        assert_eq!(Completion::new(&search).work(), Some(false));
    }
}
