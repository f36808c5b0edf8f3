//! Depth-first search in batches.
//!
//! Each level has a stack of states, as four parallel arrays. One pass takes the top of a stack,
//! places the lowest candidate of every state, keeps the states that have candidates left, and
//! pushes the children that have any onto the next level's stack. A pass has no branch that
//! depends on the data, which is where recursion loses its time.

use super::kernel::{BATCH, CAPACITY, Kernel, Lane, StateStack};
use super::plan::{CountingPlan, NodesPerLevel, PlannedLevel};
use super::portable::PortableKernel;
use crate::MAX_N;

/// The node and solution counts above which a search is abandoned.
#[derive(Clone, Copy)]
pub struct CountLimits {
    pub nodes: u64,
    pub solutions: u64,
}

/// The limit that a search exceeded.
#[derive(Debug, PartialEq, Eq)]
pub enum LimitExceeded {
    Nodes,
    Solutions,
}

#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum KernelKind {
    Portable,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
    Simd128(super::simd128::Simd128Kernel),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2Kernel),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512Kernel),
}

impl KernelKind {
    /// Returns the kernels that this processor supports, fastest last. Setting `NQUEENS_KERNEL`
    /// drops the kernels that are faster than the named kernel, so that each can be benchmarked.
    pub fn available() -> Vec<KernelKind> {
        let kernels = [KernelKind::Portable].into_iter();
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
        let kernels =
            kernels.chain(super::simd128::Simd128Kernel::detect().map(KernelKind::Simd128));
        #[cfg(target_arch = "x86_64")]
        let kernels = kernels
            .chain(super::avx2::Avx2Kernel::detect().map(KernelKind::Avx2))
            .chain(super::avx512::Avx512Kernel::detect().map(KernelKind::Avx512));
        let mut kernels: Vec<KernelKind> = kernels.collect();
        let wanted = std::env::var("NQUEENS_KERNEL").unwrap_or_default();
        if let Some(last) = kernels.iter().position(|kernel| <&str>::from(kernel) == wanted) {
            kernels.truncate(last + 1);
        }
        kernels
    }
}

pub fn has_vector_kernel() -> bool {
    KernelKind::available().len() > 1
}

/// Counts the nodes of search trees, reusing its stacks from one search to the next.
pub struct NodeCounter {
    kernel: KernelKind,
    narrow: Vec<StateStack<u16>>,
    wide: Vec<StateStack<u32>>,
}

impl NodeCounter {
    pub fn new() -> NodeCounter {
        NodeCounter::with_kernel(KernelKind::available().pop().unwrap_or(KernelKind::Portable))
    }

    pub fn with_kernel(kernel: KernelKind) -> NodeCounter {
        NodeCounter { kernel, narrow: Vec::new(), wide: Vec::new() }
    }

    /// Returns the number of nodes at each level of the plan.
    pub fn count(&mut self, plan: &CountingPlan) -> NodesPerLevel {
        self.count_within_limits(plan, CountLimits { nodes: u64::MAX, solutions: u64::MAX })
            .expect("no count passes u64::MAX")
    }

    pub fn count_within_limits(
        &mut self,
        plan: &CountingPlan,
        limits: CountLimits,
    ) -> Result<NodesPerLevel, LimitExceeded> {
        // Use 16-bit lanes only if every mask fits in 16 bits. That includes the starting mask of
        // rising diagonals, because its high bits shift down onto the board at later levels.
        let used_bits = plan.levels.iter().fold(plan.start.rising, |bits, level| bits | level.open);
        let is_narrow = used_bits <= u16::MAX.into();
        match self.kernel {
            KernelKind::Portable if is_narrow => {
                count_nodes(&PortableKernel, &mut self.narrow, plan, limits)
            }
            KernelKind::Portable => count_nodes(&PortableKernel, &mut self.wide, plan, limits),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
            KernelKind::Simd128(simd) if is_narrow => {
                count_nodes(&simd, &mut self.narrow, plan, limits)
            }
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
            KernelKind::Simd128(simd) => count_nodes(&simd, &mut self.wide, plan, limits),
            #[cfg(target_arch = "x86_64")]
            KernelKind::Avx2(avx2) if is_narrow => {
                count_nodes(&avx2, &mut self.narrow, plan, limits)
            }
            #[cfg(target_arch = "x86_64")]
            KernelKind::Avx2(avx2) => count_nodes(&avx2, &mut self.wide, plan, limits),
            #[cfg(target_arch = "x86_64")]
            KernelKind::Avx512(avx512) if is_narrow => {
                count_nodes(&avx512, &mut self.narrow, plan, limits)
            }
            #[cfg(target_arch = "x86_64")]
            KernelKind::Avx512(avx512) => count_nodes(&avx512, &mut self.wide, plan, limits),
        }
    }
}

/// Empties the stacks, and pushes the plan's starting state onto the first stack.
fn reset_stacks<L: Lane>(stacks: &mut Vec<StateStack<L>>, plan: &CountingPlan) {
    while stacks.len() <= plan.levels.len() {
        let lanes = [L::default(); CAPACITY];
        stacks.push(StateStack {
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
    let root = &mut stacks[0];
    let candidates = plan.start.free_squares(plan.levels[0].open);
    root.free[0] = L::truncate(!plan.start.used);
    root.rising[0] = L::truncate(plan.start.rising);
    root.falling[0] = L::truncate(plan.start.falling);
    root.candidates[0] = L::truncate(candidates);
    root.len = if candidates == 0 { 0 } else { 1 };
}

/// Counts the nodes at each level. Each pass takes the deepest level that has a full batch, or else
/// the shallowest level that is not empty. As a result nearly every pass is full, and no stack
/// grows beyond two batches.
fn count_nodes<L: Lane>(
    kernel: &impl Kernel<L>,
    stacks: &mut Vec<StateStack<L>>,
    plan: &CountingPlan,
    limits: CountLimits,
) -> Result<NodesPerLevel, LimitExceeded> {
    reset_stacks(stacks, plan);
    let depth = plan.levels.len();
    let mut profile = [0; MAX_N];
    let mut shallowest = 0;
    let mut level = 0;
    let mut nodes = 0;
    while shallowest < depth {
        if stacks[level].len == 0 {
            shallowest += 1;
            level = shallowest;
            continue;
        }
        let (above, below) = stacks.split_at_mut(level + 1);
        let parents = &mut above[level];
        let children = &mut below[0];
        let taken = parents.len.min(BATCH);
        let next =
            plan.levels.get(level + 1).copied().unwrap_or(PlannedLevel { open: 0, shift: 1 });
        let lookahead =
            if plan.solutions_only { plan.levels.get(level + 2).copied() } else { None };
        kernel.expand_states(parents, parents.len - taken, children, next, lookahead);

        profile[level] += taken as u64;
        nodes += taken as u64;
        if profile[depth - 1] > limits.solutions {
            return Err(LimitExceeded::Solutions);
        }
        if nodes > limits.nodes {
            return Err(LimitExceeded::Nodes);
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
