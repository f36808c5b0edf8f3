//! The input of the counter: the levels to search, and the attacks on the first level.

use std::cmp::Ordering;

use crate::AttackMasks;
use crate::{MAX_N, Search, attack_mask, set_bit_indices};

/// The number of nodes at each level of a search tree.
pub type NodesPerLevel = [u64; MAX_N];

#[derive(Clone, Copy, Debug)]
pub struct PlannedLevel {
    pub open: u32,
    /// The distance in rows or columns from the previous level, which is 1 for adjacent levels.
    pub shift: u32,
}

#[derive(Clone, Debug)]
pub struct CountingPlan {
    /// The squares of the first level that are already attacked.
    pub start: AttackMasks,
    /// The levels to search. There is always at least one level.
    pub levels: Vec<PlannedLevel>,
    /// Whether only the last level's count is needed, so that dead-end nodes may be skipped.
    pub solutions_only: bool,
}

/// A search is split into at least this many parts if possible, which is enough to share among
/// threads and to report progress.
const MIN_PARTS: usize = 1000;

impl CountingPlan {
    pub fn new(start: AttackMasks, open: &[u32]) -> CountingPlan {
        CountingPlan {
            start,
            levels: open.iter().map(|&open| PlannedLevel { open, shift: 1 }).collect(),
            solutions_only: false,
        }
    }

    pub fn for_whole_search(search: &Search) -> CountingPlan {
        CountingPlan::new(AttackMasks::default(), &search.allowed_squares_by_level()[..search.n])
    }

    /// Treats each level with only one allowed square as holding a queen, and removes the squares
    /// that it attacks from the other levels. The solutions stay the same, but a queen fixed in a
    /// late level now prunes the early levels.
    pub fn without_attacked_squares(mut self) -> CountingPlan {
        self.solutions_only = true;
        for fixed in 0..self.levels.len() {
            let queen = self.levels[fixed].open;
            if !queen.is_power_of_two() {
                continue;
            }
            for (index, level) in self.levels.iter_mut().enumerate() {
                let distance = index.abs_diff(fixed);
                if distance > 0 {
                    level.open &= !attack_mask(queen, distance);
                }
            }
        }
        self
    }

    /// Splits the search tree of a whole board into subtrees. Returns the node counts of the levels
    /// above the split, and each subtree with the weight to multiply its counts by. With
    /// `use_reflection`, only one of two mirror-image subtrees is returned, with weight two.
    pub fn split_into_subtrees(
        &self,
        use_reflection: bool,
    ) -> (NodesPerLevel, Vec<(CountingPlan, u64)>) {
        let n = self.levels.len();
        let mut top = [0; MAX_N];
        let mut frontier = vec![(self.start, 1)];
        let mut depth = 0;
        while depth + 1 < n && frontier.len() < MIN_PARTS {
            let weight = |choice: usize| {
                if use_reflection && depth == 0 { reflection_weight(choice, n) } else { 1 }
            };
            let children = |&(masks, parent_weight): &(AttackMasks, u64)| {
                set_bit_indices(masks.free_squares(self.levels[depth].open)).map(move |choice| {
                    (masks.after_placing(choice), parent_weight * weight(choice))
                })
            };
            frontier =
                frontier.iter().flat_map(children).filter(|&(_, weight)| weight > 0).collect();
            top[depth] = frontier.iter().map(|(_, weight)| weight).sum();
            depth += 1;
        }
        let part = |(start, weight)| {
            (CountingPlan { start, levels: self.levels[depth..].to_vec(), ..*self }, weight)
        };
        (top, frontier.into_iter().map(part).collect())
    }
}

/// Returns how many times to count the subtree whose first queen is at `choice`. Mirror-image
/// subtrees have equal counts, so the first half of the choices count twice, the middle choice
/// once, and the second half not at all.
fn reflection_weight(choice: usize, n: usize) -> u64 {
    match (2 * choice).cmp(&(n - 1)) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}
