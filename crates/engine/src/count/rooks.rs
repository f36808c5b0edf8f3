//! The solutions of a rooks puzzle, by inclusion and exclusion over its blocked squares.

use std::collections::HashMap;

use crate::{Search, choices, full_mask};

/// Some tens of megabytes.
const MAX_SETS: usize = 1 << 20;

/// `None` if so many lines have blocked squares that the sets of them cannot be held.
pub fn solutions(search: &Search) -> Option<u128> {
    let mut levels = search.open_squares()[..search.n].to_vec();
    let mut left = full_mask(search.n);
    // A level with one square takes it, which leaves a smaller board.
    while let Some(index) = levels.iter().position(|open| (open & left).count_ones() == 1) {
        left &= !levels.swap_remove(index);
    }
    // For each set of choices, the ways to put a rook on a blocked square of each.
    let mut ways = HashMap::from([(0u32, 1u128)]);
    for open in &levels {
        for (set, count) in ways.clone() {
            for choice in choices(left & !open & !set) {
                *ways.entry(set | 1 << choice).or_default() += count;
            }
            if ways.len() > MAX_SETS {
                return None;
            }
        }
    }
    // A term may pass 128 bits, but their sum does not.
    Some(ways.into_iter().fold(0u128, |sum, (set, count)| {
        let rooks = set.count_ones() as usize;
        let term = count.wrapping_mul((1..=(levels.len() - rooks) as u128).product());
        if rooks.is_multiple_of(2) { sum.wrapping_add(term) } else { sum.wrapping_sub(term) }
    }))
}
