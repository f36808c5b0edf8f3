//! Computes the sizes of subtrees, so that a seek can skip them.
//!
//! Each subtree is counted without interruption, so it must be small enough not to delay a key
//! press. A seek that meets a larger subtree steps into it and counts its children instead.

use std::collections::HashMap;

use super::batch::{CountLimits, LimitExceeded, NodeCounter, has_vector_kernel};
use super::plan::{CountingPlan, NodesPerLevel};
use crate::AttackMasks;
use crate::{MAX_N, Run, Search, full_mask};

/// Subtrees with fewer nodes are not cached, because recounting them is about as fast as a lookup.
const MIN_CACHED_NODES: u64 = 2_000;
/// The most subtrees to cache, which take about 5 MB.
const MAX_CACHE_ENTRIES: usize = 28_000;

pub struct SubtreeSizer {
    counter: NodeCounter,
    n: usize,
    open: [u32; MAX_N],
    is_symmetric: bool,
    /// The largest subtree to count, in nodes. Counting it takes a millisecond or two.
    max_nodes: u64,
    /// A subtree is counted only if at least this many queens are on the board at its root, because
    /// shallower subtrees have proved too large.
    min_depth: usize,
    cache: HashMap<AttackMasks, Box<[u32]>>,
    /// The number of nodes counted so far, which measures the time spent.
    pub effort: u64,
}

impl SubtreeSizer {
    pub fn new(search: &Search) -> SubtreeSizer {
        SubtreeSizer {
            counter: NodeCounter::new(),
            n: search.n,
            open: search.allowed_squares_by_level(),
            is_symmetric: search.is_symmetric(),
            max_nodes: if has_vector_kernel() { 1_000_000 } else { 300_000 },
            // Shallower subtrees are never skipped whole, so that the timeline can show roughly
            // where the solutions are found.
            min_depth: 3,
            cache: HashMap::new(),
            effort: 0,
        }
    }

    /// Returns the number of nodes at each level below the newest queen of `run`, or `None` if the
    /// subtree is too large.
    pub fn subtree_nodes_per_level(
        &mut self,
        run: &Run,
        seek_limits: CountLimits,
    ) -> Option<NodesPerLevel> {
        let depth = run.queens().len();
        let masks = run.choices_by_level()[..depth]
            .iter()
            .fold(AttackMasks::default(), |masks, &choice| masks.after_placing(choice.into()));
        let key = self.cache_key(masks);
        let mut profile = [0; MAX_N];
        if let Some(cached) = self.cache.get(&key) {
            for (nodes, &count) in profile.iter_mut().zip(cached) {
                *nodes = count.into();
            }
            return Some(profile);
        }
        if depth < self.min_depth {
            return None;
        }
        let limits = CountLimits { nodes: seek_limits.nodes.min(self.max_nodes), ..seek_limits };
        let counted = self
            .counter
            .count_within_limits(&CountingPlan::new(masks, &self.open[depth..self.n]), limits);
        if counted == Err(LimitExceeded::Nodes) && limits.nodes == self.max_nodes {
            self.min_depth = depth + 1;
        }
        let nodes = counted.as_ref().map_or(limits.nodes, |profile| profile.iter().sum());
        self.effort += nodes;
        profile = counted.ok()?;
        if nodes >= MIN_CACHED_NODES && self.cache.len() < MAX_CACHE_ENTRIES {
            self.cache
                .insert(key, profile[..self.n - depth].iter().map(|&nodes| nodes as u32).collect());
        }
        Some(profile)
    }

    /// Returns the cache key of a subtree. A subtree and its reflection have the same size, so they
    /// share a key when the search is symmetric.
    fn cache_key(&self, masks: AttackMasks) -> AttackMasks {
        let masks = AttackMasks { falling: masks.falling & full_mask(self.n), ..masks };
        let reflect = |mask: u32| mask.reverse_bits() >> (MAX_N - self.n);
        let reflected = AttackMasks {
            used: reflect(masks.used),
            rising: reflect(masks.falling),
            falling: reflect(masks.rising),
        };
        if self.is_symmetric { masks.min(reflected) } else { masks }
    }
}
