//! Counts the solutions of a rooks puzzle by inclusion-exclusion over its blocked squares.

use std::collections::HashMap;

use crate::{Search, full_mask, set_bit_indices};

/// The most subsets of rows or columns to keep in memory. This many take some tens of megabytes.
const MAX_SETS: usize = 1 << 20;

/// Returns the number of solutions, or `None` if too many rows and columns have blocked squares for
/// their subsets to fit in memory.
pub fn count_solutions(search: &Search) -> Option<u128> {
    let mut levels = search.allowed_squares_by_level()[..search.n].to_vec();
    let mut unused_choices = full_mask(search.n);
    // A level with only one open square must use that square, which leaves a smaller board.
    while let Some(index) = levels.iter().position(|open| (open & unused_choices).count_ones() == 1)
    {
        unused_choices &= !levels.swap_remove(index);
    }
    // For each set of choices, count the ways to put one rook on a blocked square of each choice.
    let mut ways = HashMap::from([(0u32, 1u128)]);
    for open in &levels {
        for (set, count) in ways.clone() {
            for choice in set_bit_indices(unused_choices & !open & !set) {
                *ways.entry(set | 1 << choice).or_default() += count;
            }
            if ways.len() > MAX_SETS {
                return None;
            }
        }
    }
    // A term may overflow 128 bits, but the total does not, so wrapping arithmetic is exact.
    Some(ways.into_iter().fold(0u128, |sum, (set, count)| {
        let rooks = set.count_ones() as usize;
        let term = count.wrapping_mul((1..=(levels.len() - rooks) as u128).product());
        if rooks.is_multiple_of(2) { sum.wrapping_add(term) } else { sum.wrapping_sub(term) }
    }))
}
