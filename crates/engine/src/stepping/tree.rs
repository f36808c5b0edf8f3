//! What is remembered of the state-space tree: the nodes at each depth, and the steps of every
//! subtree that hangs off the current path.

use super::Counters;
use crate::MAX_N;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtree {
    /// The steps at which its queen was placed, and came off.
    pub placed_at: u64,
    pub removed_at: Option<u64>,
    pub has_solution: bool,
    /// The queens placed in it, its own included, once it has been searched.
    pub nodes: u64,
}

#[derive(Clone, Debug)]
pub struct Tree {
    n: usize,
    placed: [u64; MAX_N],
    /// For each call on the stack, the choices that have had a queen, and those that led to a
    /// solution.
    entered: [u32; MAX_N + 1],
    solved: [u32; MAX_N + 1],
    /// For each queen on the board, the solutions found before she was placed.
    solutions_before: [u64; MAX_N],
    /// The same for the queens placed before her.
    placed_before: [u64; MAX_N],
    /// By depth and choice: when its queen was placed, and then when she came off and how many
    /// nodes there were, or else 0.
    steps: Vec<[u64; 3]>,
}

impl Tree {
    pub(crate) fn new(n: usize) -> Tree {
        let masks = [0; MAX_N + 1];
        Tree {
            n,
            placed: [0; MAX_N],
            entered: masks,
            solved: masks,
            solutions_before: [0; MAX_N],
            placed_before: [0; MAX_N],
            steps: vec![[0; 3]; n * n],
        }
    }

    #[inline]
    pub(super) fn enter(&mut self, depth: usize, choice: usize, now: &Counters) {
        self.placed[depth] += 1;
        self.entered[depth] |= 1 << choice;
        (self.entered[depth + 1], self.solved[depth + 1]) = (0, 0);
        self.solutions_before[depth] = now.solutions;
        self.steps[depth * self.n + choice] = [now.steps, 0, 0];
        self.placed_before[depth] = now.placed;
    }

    #[inline]
    pub(super) fn leave(&mut self, depth: usize, choice: usize, now: &Counters) {
        self.solved[depth] |= u32::from(now.solutions > self.solutions_before[depth]) << choice;
        let [_, removed_at, nodes] = &mut self.steps[depth * self.n + choice];
        (*removed_at, *nodes) = (now.steps, now.placed - self.placed_before[depth]);
    }

    /// Adds nodes that were passed over, from `depth` down.
    pub(crate) fn add(&mut self, depth: usize, profile: &[u64]) {
        for (placed, nodes) in self.placed[depth..].iter_mut().zip(profile) {
            *placed += nodes;
        }
    }

    /// The nodes so far at each depth, the root first.
    pub fn profile(&self) -> Vec<u64> {
        [&[1], &self.placed[..self.n]].concat()
    }

    /// The subtree at a choice of a call that is on the stack, or that has just returned.
    pub fn subtree(&self, depth: usize, choice: usize) -> Option<Subtree> {
        if self.entered[depth] >> choice & 1 == 0 {
            return None;
        }
        let [placed_at, removed_at, nodes] = self.steps[depth * self.n + choice];
        let has_solution = self.solved[depth] >> choice & 1 == 1;
        Some(Subtree {
            placed_at,
            removed_at: (removed_at > 0).then_some(removed_at),
            has_solution,
            nodes,
        })
    }
}
