//! A pass with 128-bit vectors: eight 16-bit or four 32-bit states at a time, compacted by a shuffle
//! table. It is written once, over a dozen operations that WebAssembly, NEON and SSSE3 each have.
//!
//! Its `unsafe` code is needed for the same two things as that of the AVX2 kernel.
#![expect(unsafe_code)]

#[cfg_attr(target_arch = "x86_64", path = "ssse3.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
mod ops;

use super::kernel::{Kernel, Lane, Stack};
use super::plan::PlannedLevel;
use super::vectors::{arrays, check_and_pad, shuffles};
use ops::Vector;

/// Proof that the processor has the operations.
#[derive(Clone, Copy, Debug)]
pub struct Simd128(());

impl Simd128 {
    pub fn detect() -> Option<Simd128> {
        ops::is_available().then_some(Simd128(()))
    }
}

impl<L: Lane> Kernel<L> for Simd128 {
    fn pass(
        &self,
        parents: &mut Stack<L>,
        from: usize,
        children: &mut Stack<L>,
        next: PlannedLevel,
        beyond: Option<PlannedLevel>,
    ) {
        // SAFETY: `self` proves that the processor has the operations.
        unsafe { pass(parents, from, children, next, beyond) }
    }
}

/// # Safety
/// The processor must have the operations.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "ssse3"))]
unsafe fn pass<L: Lane>(
    parents: &mut Stack<L>,
    from: usize,
    children: &mut Stack<L>,
    next: PlannedLevel,
    beyond: Option<PlannedLevel>,
) {
    check_and_pad(parents, from, children);
    let (mut index, end, mut kept, mut born) = (from, parents.len, from, children.len);
    let (old, new) = (arrays(parents), arrays(children));
    // SAFETY: `index` is below `parents.len`, `kept` is at most `index`, and `born` has grown by at
    // most `index - from`; see `check_and_pad`.
    unsafe {
        let (open, one) = (ops::splat::<L>(next.open), ops::splat::<L>(1));
        let beyond = beyond.map(|level| (ops::splat::<L>(level.open), level.shift));
        while index < end {
            let load = |k: usize| old[k].add(index).cast::<Vector>().read_unaligned();
            let (free, rising, falling, candidates) = (load(0), load(1), load(2), load(3));
            let rest = ops::and(candidates, ops::subtract::<L>(candidates, one));
            let bit = ops::and_not(candidates, rest);
            kept = push(old, kept, [free, rising, falling, rest]);

            let free = ops::and_not(free, bit);
            let rising = ops::shift_right::<L>(ops::or(rising, bit), next.shift);
            let falling = ops::shift_left::<L>(ops::or(falling, bit), next.shift);
            let mut candidates = ops::and_not(ops::and(free, open), ops::or(rising, falling));
            if let Some((open, shift)) = beyond {
                let attacked = ops::or(
                    ops::shift_right::<L>(rising, shift),
                    ops::shift_left::<L>(falling, shift),
                );
                let later = ops::and_not(ops::and(free, open), attacked);
                candidates = ops::and_not(candidates, ops::is_zero::<L>(later));
            }
            born = push(new, born, [free, rising, falling, candidates]);
            index += size_of::<Vector>() / size_of::<L>();
        }
    }
    (parents.len, children.len) = (kept, born);
}

/// Packs the live states to the front, and stores them.
///
/// # Safety
/// The processor must have the operations, and a vector must fit at `at` in each array.
#[inline(always)]
unsafe fn push<L: Lane>(arrays: [*mut L; 4], at: usize, states: [Vector; 4]) -> usize {
    static ORDERS: [[u8; 16]; 256] = shuffles();
    // An old processor has no instruction for this.
    static COUNTS: [u8; 256] = {
        let (mut counts, mut live) = ([0; 256], 0);
        while live < 256 {
            counts[live] = live.count_ones() as u8;
            live += 1;
        }
        counts
    };
    // SAFETY: a table row is one vector, and the caller answers for the rest.
    unsafe {
        // A 32-bit lane is moved as two of 16 bits.
        let live = usize::from(!ops::bits(ops::is_zero::<L>(states[3])));
        let order = ORDERS[live].as_ptr().cast::<Vector>().read_unaligned();
        for k in 0..4 {
            arrays[k].add(at).cast::<Vector>().write_unaligned(ops::shuffle(states[k], order));
        }
        at + usize::from(COUNTS[live]) * size_of::<u16>() / size_of::<L>()
    }
}
