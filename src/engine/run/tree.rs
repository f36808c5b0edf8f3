//! What is remembered of the state-space tree: the nodes at each depth, and the size of every
//! finished subtree that hangs off the current path.

use super::Counters;
use crate::engine::MAX_N;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtree {
    /// Its own root among them.
    pub nodes: u64,
    pub solutions: u64,
}

#[derive(Clone, Debug)]
pub struct Tree {
    n: usize,
    placed: [u64; MAX_N],
    /// For each call on the stack, the choices whose subtrees are finished.
    finished: [u32; MAX_N + 1],
    /// By depth and choice. While a subtree is open, it holds the counters from before it.
    subtrees: Vec<Subtree>,
}

impl Tree {
    pub(super) fn new(n: usize) -> Tree {
        Tree {
            n,
            placed: [0; MAX_N],
            finished: [0; MAX_N + 1],
            subtrees: vec![Subtree::default(); n * n],
        }
    }

    #[inline]
    pub(super) fn enter(&mut self, depth: usize, choice: usize, before: &Counters) {
        self.placed[depth] += 1;
        self.finished[depth + 1] = 0;
        self.subtrees[depth * self.n + choice] =
            Subtree { nodes: before.placed, solutions: before.solutions };
    }

    #[inline]
    pub(super) fn leave(&mut self, depth: usize, choice: usize, now: &Counters) {
        self.finished[depth] |= 1 << choice;
        let subtree = &mut self.subtrees[depth * self.n + choice];
        *subtree = Subtree {
            nodes: now.placed - subtree.nodes,
            solutions: now.solutions - subtree.solutions,
        };
    }

    /// Adds nodes that were passed over, from `depth` down.
    pub(super) fn add(&mut self, depth: usize, profile: &[u64]) {
        for (placed, nodes) in self.placed[depth..].iter_mut().zip(profile) {
            *placed += nodes;
        }
    }

    /// The nodes so far at each depth, the root first.
    pub fn profile(&self) -> Vec<u64> {
        [&[1], &self.placed[..self.n]].concat()
    }

    /// The finished subtree at a choice of a call that is on the stack.
    pub fn subtree(&self, depth: usize, choice: usize) -> Option<Subtree> {
        (self.finished[depth] >> choice & 1 == 1).then(|| self.subtrees[depth * self.n + choice])
    }
}
