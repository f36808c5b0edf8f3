//! Depth-first search in batches.
//!
//! Each level has a stack of states, as four parallel arrays. One pass takes the top of a stack,
//! places the lowest candidate of every state, keeps the states that have candidates left, and
//! pushes the children that have any onto the next level's stack. A pass has no branch that
//! depends on the data, which is where recursion loses its time.

use super::kernel::{BATCH, CAPACITY, Kernel, Lane, Stack};
use super::plan::{Plan, PlannedLevel, Profile};
use super::portable::Portable;
use crate::MAX_N;

/// When to give a search up.
#[derive(Clone, Copy)]
pub struct Limits {
    pub nodes: u64,
    pub solutions: u64,
}

/// Which limit was passed.
#[derive(Debug, PartialEq, Eq)]
pub enum Exceeded {
    Nodes,
    Solutions,
}

#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Path {
    Portable,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
    Simd128(super::simd128::Simd128),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
}

impl Path {
    /// The paths that this processor has, the fastest last. `NQUEENS_KERNEL` leaves out those
    /// that are faster than the one that it names, so that each can be measured.
    pub fn available() -> Vec<Path> {
        let paths = [Path::Portable].into_iter();
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
        let paths = paths.chain(super::simd128::Simd128::detect().map(Path::Simd128));
        #[cfg(target_arch = "x86_64")]
        let paths = paths
            .chain(super::avx2::Avx2::detect().map(Path::Avx2))
            .chain(super::avx512::Avx512::detect().map(Path::Avx512));
        let mut paths: Vec<Path> = paths.collect();
        let wanted = std::env::var("NQUEENS_KERNEL").unwrap_or_default();
        if let Some(last) = paths.iter().position(|path| <&str>::from(path) == wanted) {
            paths.truncate(last + 1);
        }
        paths
    }
}

pub fn has_vector_path() -> bool {
    Path::available().len() > 1
}

/// The stacks, kept from one search to the next.
pub struct Counter {
    path: Path,
    narrow: Vec<Stack<u16>>,
    wide: Vec<Stack<u32>>,
}

impl Counter {
    pub fn new() -> Counter {
        Counter::on(Path::available().pop().unwrap_or(Path::Portable))
    }

    pub fn on(path: Path) -> Counter {
        Counter { path, narrow: Vec::new(), wide: Vec::new() }
    }

    /// The nodes at each of the plan's levels.
    pub fn count(&mut self, plan: &Plan) -> Profile {
        self.count_within(plan, Limits { nodes: u64::MAX, solutions: u64::MAX })
            .expect("no count passes u64::MAX")
    }

    pub fn count_within(&mut self, plan: &Plan, limits: Limits) -> Result<Profile, Exceeded> {
        // A rising diagonal that starts above the open squares comes down onto them.
        let is_narrow = plan.levels.iter().fold(plan.start.rising, |bits, level| bits | level.open)
            <= u16::MAX.into();
        match self.path {
            Path::Portable if is_narrow => search(&Portable, &mut self.narrow, plan, limits),
            Path::Portable => search(&Portable, &mut self.wide, plan, limits),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
            Path::Simd128(simd) if is_narrow => search(&simd, &mut self.narrow, plan, limits),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
            Path::Simd128(simd) => search(&simd, &mut self.wide, plan, limits),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(avx2) if is_narrow => search(&avx2, &mut self.narrow, plan, limits),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(avx2) => search(&avx2, &mut self.wide, plan, limits),
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(avx512) if is_narrow => search(&avx512, &mut self.narrow, plan, limits),
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(avx512) => search(&avx512, &mut self.wide, plan, limits),
        }
    }
}

/// Empties the stacks, and puts the plan's start on the first.
fn prepare<L: Lane>(stacks: &mut Vec<Stack<L>>, plan: &Plan) {
    while stacks.len() <= plan.levels.len() {
        let lanes = [L::default(); CAPACITY];
        stacks.push(Stack {
            free: lanes,
            rising: lanes,
            falling: lanes,
            candidates: lanes,
            len: 0,
        });
    }
    for stack in stacks.iter_mut() {
        stack.len = 0;
    }
    let (root, candidates) = (&mut stacks[0], plan.start.free(plan.levels[0].open));
    root.free[0] = L::truncate(!plan.start.used);
    root.rising[0] = L::truncate(plan.start.rising);
    root.falling[0] = L::truncate(plan.start.falling);
    root.candidates[0] = L::truncate(candidates);
    root.len = usize::from(candidates != 0);
}

/// Works on the deepest level that has a full batch, or else on the shallowest that has anything.
/// So passes are nearly all full, and no stack outgrows two batches.
fn search<L: Lane>(
    kernel: &impl Kernel<L>,
    stacks: &mut Vec<Stack<L>>,
    plan: &Plan,
    limits: Limits,
) -> Result<Profile, Exceeded> {
    prepare(stacks, plan);
    let depth = plan.levels.len();
    let mut profile = [0; MAX_N];
    let (mut shallowest, mut level, mut nodes) = (0, 0, 0);
    while shallowest < depth {
        if stacks[level].len == 0 {
            shallowest += 1;
            level = shallowest;
            continue;
        }
        let (above, below) = stacks.split_at_mut(level + 1);
        let (parents, children) = (&mut above[level], &mut below[0]);
        let taken = parents.len.min(BATCH);
        let next =
            plan.levels.get(level + 1).copied().unwrap_or(PlannedLevel { open: 0, shift: 1 });
        let beyond = plan.levels.get(level + 2).copied().filter(|_| plan.solutions_only);
        kernel.pass(parents, parents.len - taken, children, next, beyond);

        profile[level] += taken as u64;
        nodes += taken as u64;
        if profile[depth - 1] > limits.solutions {
            return Err(Exceeded::Solutions);
        } else if nodes > limits.nodes {
            return Err(Exceeded::Nodes);
        }
        if children.len >= BATCH {
            level += 1;
        }
        while level > shallowest && stacks[level].len < BATCH {
            level -= 1;
        }
    }
    Ok(profile)
}
