//! The sizes of subtrees, by which a seek can pass over them.
//!
//! Each is sized in one go, so it must be small enough not to hold up a key. A seek that meets a
//! larger one steps into it and sizes its children instead.

use std::collections::HashMap;

use super::batch::{Counter, Exceeded, Limits, has_vector_path};
use super::plan::{Plan, Profile};
use crate::Masks;
use crate::{MAX_N, Run, Search, full_mask};

/// Smaller subtrees are sized again about as fast as they are looked up.
const WORTH_KEEPING: u64 = 2_000;
/// About 5 MB.
const MAX_KEPT: usize = 28_000;

pub struct Sizer {
    counter: Counter,
    n: usize,
    open: [u32; MAX_N],
    mirrored: bool,
    /// A millisecond or two of work.
    most_nodes: u64,
    /// Subtrees under fewer queens than this have been found too large to try.
    least_depth: usize,
    known: HashMap<Masks, Box<[u32]>>,
    /// Nodes counted so far, as a measure of time spent.
    pub effort: u64,
}

impl Sizer {
    pub fn new(search: &Search) -> Sizer {
        Sizer {
            counter: Counter::new(),
            n: search.n,
            open: search.open_squares(),
            mirrored: search.is_symmetric(),
            most_nodes: if has_vector_path() { 1_000_000 } else { 300_000 },
            // Fine enough for the timeline's marks.
            least_depth: 3,
            known: HashMap::new(),
            effort: 0,
        }
    }

    /// The nodes at each level below the newest queen of `run`, unless they are too many.
    pub fn below(&mut self, run: &Run, allowance: Limits) -> Option<Profile> {
        let depth = run.queens().len();
        let masks = run.pos()[..depth]
            .iter()
            .fold(Masks::default(), |masks, &choice| masks.after(choice.into()));
        let key = self.key(masks);
        let mut profile = [0; MAX_N];
        if let Some(known) = self.known.get(&key) {
            for (nodes, &known) in profile.iter_mut().zip(known) {
                *nodes = known.into();
            }
            return Some(profile);
        }
        if depth < self.least_depth {
            return None;
        }
        let limits = Limits { nodes: allowance.nodes.min(self.most_nodes), ..allowance };
        let counted =
            self.counter.count_within(&Plan::new(masks, &self.open[depth..self.n]), limits);
        if counted == Err(Exceeded::Nodes) && limits.nodes == self.most_nodes {
            self.least_depth = depth + 1;
        }
        let nodes = counted.as_ref().map_or(limits.nodes, |profile| profile.iter().sum());
        self.effort += nodes;
        profile = counted.ok()?;
        if nodes >= WORTH_KEEPING && self.known.len() < MAX_KEPT {
            self.known
                .insert(key, profile[..self.n - depth].iter().map(|&nodes| nodes as u32).collect());
        }
        Some(profile)
    }

    /// The same for a subtree and its mirror image, which is as large.
    fn key(&self, masks: Masks) -> Masks {
        let masks = Masks { falling: masks.falling & full_mask(self.n), ..masks };
        let mirror = |mask: u32| mask.reverse_bits() >> (MAX_N - self.n);
        let twin = Masks {
            used: mirror(masks.used),
            rising: mirror(masks.falling),
            falling: mirror(masks.rising),
        };
        if self.mirrored { masks.min(twin) } else { masks }
    }
}
