//! What a run remembers of the state-space tree: the number of nodes at each depth, and the steps
//! of every subtree that branches off the current path.

use super::Counters;
use crate::MAX_N;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtree {
    /// The steps at which the queen at the subtree's root was placed and removed.
    pub placed_at: u64,
    pub removed_at: Option<u64>,
    pub has_solution: bool,
    /// The number of queens placed in the subtree, including its root, once it has been searched.
    pub nodes: u64,
}

/// The compact form of a [`Subtree`]. `removed_at` and `nodes` are 0 until its queen is removed.
#[derive(Clone, Copy, Debug, Default)]
struct SubtreeRecord {
    placed_at: u64,
    removed_at: u64,
    nodes: u64,
}

#[derive(Clone, Debug)]
pub struct ExploredTree {
    n: usize,
    placed: [u64; MAX_N],
    /// For each call on the stack, `entered` has a bit for each square of the call's row or column
    /// on which a queen has been placed, and `solved` for each square that led to a solution.
    entered: [u32; MAX_N + 1],
    solved: [u32; MAX_N + 1],
    /// For each queen on the board, this holds the number of solutions found before it was placed.
    solutions_before: [u64; MAX_N],
    /// For each queen on the board, this holds the number of placements made before it.
    placed_before: [u64; MAX_N],
    /// The record of each subtree, indexed by depth and then by choice.
    records: Vec<SubtreeRecord>,
}

impl ExploredTree {
    pub(crate) fn new(n: usize) -> ExploredTree {
        let masks = [0; MAX_N + 1];
        ExploredTree {
            n,
            placed: [0; MAX_N],
            entered: masks,
            solved: masks,
            solutions_before: [0; MAX_N],
            placed_before: [0; MAX_N],
            records: vec![SubtreeRecord::default(); n * n],
        }
    }

    #[inline]
    pub(super) fn enter_subtree(&mut self, depth: usize, choice: usize, now: &Counters) {
        self.placed[depth] += 1;
        self.entered[depth] |= 1 << choice;
        self.entered[depth + 1] = 0;
        self.solved[depth + 1] = 0;
        self.solutions_before[depth] = now.solutions;
        self.records[depth * self.n + choice] =
            SubtreeRecord { placed_at: now.steps, removed_at: 0, nodes: 0 };
        self.placed_before[depth] = now.placed;
    }

    #[inline]
    pub(super) fn leave_subtree(&mut self, depth: usize, choice: usize, now: &Counters) {
        // The bit is set without a branch, because this runs for every queen that is removed.
        let has_solution = now.solutions > self.solutions_before[depth];
        self.solved[depth] |= u32::from(has_solution) << choice;
        let record = &mut self.records[depth * self.n + choice];
        record.removed_at = now.steps;
        record.nodes = now.placed - self.placed_before[depth];
    }

    /// Adds the node counts of a skipped subtree, starting at `depth`.
    pub(crate) fn add_skipped_nodes(&mut self, depth: usize, profile: &[u64]) {
        for (placed, nodes) in self.placed[depth..].iter_mut().zip(profile) {
            *placed += nodes;
        }
    }

    /// Returns the number of nodes so far at each depth, starting with the root.
    pub fn nodes_per_depth(&self) -> Vec<u64> {
        [&[1], &self.placed[..self.n]].concat()
    }

    /// Returns the subtree below a choice of a call that is on the stack or has just returned.
    pub fn subtree(&self, depth: usize, choice: usize) -> Option<Subtree> {
        if self.entered[depth] >> choice & 1 == 0 {
            return None;
        }
        let SubtreeRecord { placed_at, removed_at, nodes } = self.records[depth * self.n + choice];
        let has_solution = self.solved[depth] >> choice & 1 == 1;
        Some(Subtree {
            placed_at,
            removed_at: if removed_at > 0 { Some(removed_at) } else { None },
            has_solution,
            nodes,
        })
    }
}
