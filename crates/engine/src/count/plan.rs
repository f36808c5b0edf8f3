//! What the counter is asked to search: some levels, and the attacks that they start under.

use std::cmp::Ordering;

use crate::Masks;
use crate::{MAX_N, Search, attack_mask, choices};

/// The nodes at each level.
pub type Profile = [u64; MAX_N];

#[derive(Clone, Copy, Debug)]
pub struct PlannedLevel {
    pub open: u32,
    /// How many lines of the board lie between the level before and this one, plus one.
    pub shift: u32,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// The attacks on the first level.
    pub start: Masks,
    /// Never empty.
    pub levels: Vec<PlannedLevel>,
    /// Whether only the last level's count matters, so that hopeless nodes may be left out.
    pub solutions_only: bool,
}

/// Enough parts to share out among threads and to tell progress by.
const PARTS: usize = 1000;

impl Plan {
    pub fn new(start: Masks, open: &[u32]) -> Plan {
        Plan {
            start,
            levels: open.iter().map(|&open| PlannedLevel { open, shift: 1 }).collect(),
            solutions_only: false,
        }
    }

    pub fn whole(search: &Search) -> Plan {
        Plan::new(Masks::default(), &search.open_squares()[..search.n])
    }

    /// Closes the squares attacked from levels that have one choice only. The solutions stay
    /// the same, but a queen fixed in a late level now prunes the early ones.
    pub fn without_dead_squares(mut self) -> Plan {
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

    /// Cuts the top off the tree of a whole board. Returns the nodes cut off, and the subtrees
    /// below, each with how many it stands for: two where a `mirrored` twin is left out.
    pub fn split(&self, mirrored: bool) -> (Profile, Vec<(Plan, u64)>) {
        let n = self.levels.len();
        let mut top = [0; MAX_N];
        let mut frontier = vec![(self.start, 1)];
        let mut depth = 0;
        while depth + 1 < n && frontier.len() < PARTS {
            let weight = |choice: usize| {
                if mirrored && depth == 0 { mirror_weight(choice, n) } else { 1 }
            };
            let children = |&(masks, above): &(Masks, u64)| {
                choices(masks.free(self.levels[depth].open))
                    .map(move |choice| (masks.after(choice), above * weight(choice)))
            };
            frontier =
                frontier.iter().flat_map(children).filter(|&(_, weight)| weight > 0).collect();
            top[depth] = frontier.iter().map(|(_, weight)| weight).sum();
            depth += 1;
        }
        let part = |(start, weight)| {
            (Plan { start, levels: self.levels[depth..].to_vec(), ..*self }, weight)
        };
        (top, frontier.into_iter().map(part).collect())
    }
}

/// A first queen before the middle stands for her mirror image too, which is then left out.
fn mirror_weight(choice: usize, n: usize) -> u64 {
    match (2 * choice).cmp(&(n - 1)) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}
