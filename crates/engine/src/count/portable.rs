//! The counting kernel in plain Rust, for any processor. Every state is written, and a state
//! without candidates is then overwritten, so there is no branch to mispredict.

use super::kernel::{Kernel, Lane, StateStack};
use super::plan::PlannedLevel;

pub struct PortableKernel;

impl<L: Lane> Kernel<L> for PortableKernel {
    fn expand_states(
        &self,
        parents: &mut StateStack<L>,
        from: usize,
        children: &mut StateStack<L>,
        next: PlannedLevel,
        lookahead: Option<PlannedLevel>,
    ) {
        let mut parents_len = from;
        let mut children_len = children.len;
        for index in from..parents.len {
            let free: u32 = parents.free[index].into();
            let candidates: u32 = parents.candidates[index].into();
            let rising: u32 = parents.rising[index].into();
            let falling: u32 = parents.falling[index].into();
            let rest = candidates & candidates.wrapping_sub(1);
            let bit = candidates ^ rest;
            parents_len = push(parents, parents_len, [free, rising, falling, rest]);

            let free = free ^ bit;
            let rising = (rising | bit) >> next.shift;
            let falling = (falling | bit) << next.shift;
            let passes_lookahead = lookahead.is_none_or(|level| {
                free & level.open & !(rising >> level.shift | falling << level.shift) != 0
            });
            // This mask is all ones if the child passes the lookahead, and zero otherwise.
            let keep_mask = u32::from(passes_lookahead).wrapping_neg();
            let candidates = free & next.open & !(rising | falling) & keep_mask;
            children_len = push(children, children_len, [free, rising, falling, candidates]);
        }
        parents.len = parents_len;
        children.len = children_len;
    }
}

/// Writes a state at index `at`, and returns the index for the next state. If this state has no
/// candidates, the index is unchanged, so the state will be overwritten.
#[inline(always)]
fn push<L: Lane>(
    stack: &mut StateStack<L>,
    at: usize,
    [free, rising, falling, candidates]: [u32; 4],
) -> usize {
    stack.free[at] = L::truncate(free);
    stack.rising[at] = L::truncate(rising);
    stack.falling[at] = L::truncate(falling);
    stack.candidates[at] = L::truncate(candidates);
    at + usize::from(candidates != 0)
}
