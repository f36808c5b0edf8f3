//! A pass in plain Rust, for any processor. Every state is written, and a dead one is written
//! over, so there is no branch to mispredict.

use super::kernel::{Kernel, Lane, Stack};
use super::plan::PlannedLevel;

pub struct Portable;

impl<L: Lane> Kernel<L> for Portable {
    fn pass(
        &self,
        parents: &mut Stack<L>,
        from: usize,
        children: &mut Stack<L>,
        next: PlannedLevel,
        beyond: Option<PlannedLevel>,
    ) {
        let (mut kept, mut born) = (from, children.len);
        for index in from..parents.len {
            let (free, candidates): (u32, u32) =
                (parents.free[index].into(), parents.candidates[index].into());
            let (rising, falling): (u32, u32) =
                (parents.rising[index].into(), parents.falling[index].into());
            let rest = candidates & candidates.wrapping_sub(1);
            let bit = candidates ^ rest;
            kept = push(parents, kept, [free, rising, falling, rest]);

            let (free, rising, falling) =
                (free ^ bit, (rising | bit) >> next.shift, (falling | bit) << next.shift);
            let has_future = beyond.is_none_or(|level| {
                free & level.open & !(rising >> level.shift | falling << level.shift) != 0
            });
            let candidates =
                free & next.open & !(rising | falling) & u32::from(has_future).wrapping_neg();
            born = push(children, born, [free, rising, falling, candidates]);
        }
        (parents.len, children.len) = (kept, born);
    }
}

/// Returns the index for the next state, which is the same one if this state has no candidates.
#[inline(always)]
fn push<L: Lane>(
    stack: &mut Stack<L>,
    at: usize,
    [free, rising, falling, candidates]: [u32; 4],
) -> usize {
    stack.free[at] = L::truncate(free);
    stack.rising[at] = L::truncate(rising);
    stack.falling[at] = L::truncate(falling);
    stack.candidates[at] = L::truncate(candidates);
    at + usize::from(candidates != 0)
}
