//! The counting kernel for 128-bit vectors. It processes eight 16-bit or four 32-bit states at a
//! time, and compacts them with a shuffle table. The kernel is written once, in terms of a dozen
//! operations that WebAssembly, NEON and SSSE3 all have.
//!
//! The kernel needs `unsafe` code for the same two reasons as the AVX2 kernel.
#![expect(unsafe_code)]

#[cfg_attr(target_arch = "x86_64", path = "ssse3.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
mod ops;

use super::kernel::{Kernel, Lane, StateStack};
use super::plan::PlannedLevel;
use super::vectors::{array_pointers, assert_capacity_and_pad_lanes, shuffle_table};
use ops::Vector;

/// A value of this type proves that the processor supports the 128-bit vector operations.
#[derive(Clone, Copy, Debug)]
pub struct Simd128Kernel(());

impl Simd128Kernel {
    pub fn detect() -> Option<Simd128Kernel> {
        if ops::is_available() { Some(Simd128Kernel(())) } else { None }
    }
}

impl<L: Lane> Kernel<L> for Simd128Kernel {
    fn expand_states(
        &self,
        parents: &mut StateStack<L>,
        from: usize,
        children: &mut StateStack<L>,
        next: PlannedLevel,
        lookahead: Option<PlannedLevel>,
    ) {
        // SAFETY: `self` proves that the processor supports the vector operations.
        unsafe { expand_states(parents, from, children, next, lookahead) }
    }
}

/// # Safety
/// The processor must support the 128-bit vector operations.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "ssse3"))]
unsafe fn expand_states<L: Lane>(
    parents: &mut StateStack<L>,
    from: usize,
    children: &mut StateStack<L>,
    next: PlannedLevel,
    lookahead: Option<PlannedLevel>,
) {
    assert_capacity_and_pad_lanes(parents, from, children);
    let mut index = from;
    let end = parents.len;
    let mut parents_len = from;
    let mut children_len = children.len;
    let parent_arrays = array_pointers(parents);
    let child_arrays = array_pointers(children);
    // SAFETY: `index` is below `parents.len`, `parents_len` is at most `index`, and `children_len`
    // has grown by at most `index - from`; see `assert_capacity_and_pad_lanes`.
    unsafe {
        let open = ops::splat::<L>(next.open);
        let one = ops::splat::<L>(1);
        let lookahead = lookahead.map(|level| (ops::splat::<L>(level.open), level.shift));
        while index < end {
            let load = |k: usize| parent_arrays[k].add(index).cast::<Vector>().read_unaligned();
            let free = load(0);
            let rising = load(1);
            let falling = load(2);
            let candidates = load(3);
            let rest = ops::and(candidates, ops::subtract::<L>(candidates, one));
            let bit = ops::and_not(candidates, rest);
            parents_len = push(parent_arrays, parents_len, [free, rising, falling, rest]);

            let free = ops::and_not(free, bit);
            let rising = ops::shift_right::<L>(ops::or(rising, bit), next.shift);
            let falling = ops::shift_left::<L>(ops::or(falling, bit), next.shift);
            let mut candidates = ops::and_not(ops::and(free, open), ops::or(rising, falling));
            if let Some((open, shift)) = lookahead {
                let attacked = ops::or(
                    ops::shift_right::<L>(rising, shift),
                    ops::shift_left::<L>(falling, shift),
                );
                let later = ops::and_not(ops::and(free, open), attacked);
                candidates = ops::and_not(candidates, ops::is_zero::<L>(later));
            }
            children_len = push(child_arrays, children_len, [free, rising, falling, candidates]);
            index += size_of::<Vector>() / size_of::<L>();
        }
    }
    parents.len = parents_len;
    children.len = children_len;
}

/// Packs the states that have candidates to the front of the vector, and stores them. Returns the
/// index after the last stored state.
///
/// # Safety
/// The processor must support the vector operations, and a vector must fit at index `at` in each
/// array.
#[inline(always)]
unsafe fn push<L: Lane>(arrays: [*mut L; 4], at: usize, states: [Vector; 4]) -> usize {
    static ORDERS: [[u8; 16]; 256] = shuffle_table();
    // Set bits are counted with a table, because older processors have no POPCNT instruction.
    static COUNTS: [u8; 256] = {
        let mut counts = [0; 256];
        let mut live = 0;
        while live < 256 {
            counts[live] = live.count_ones() as u8;
            live += 1;
        }
        counts
    };
    // SAFETY: a table row is exactly one vector, and the caller guarantees that the stores fit.
    unsafe {
        // A 32-bit lane is moved as two 16-bit lanes.
        let live = usize::from(!ops::movemask(ops::is_zero::<L>(states[3])));
        let order = ORDERS[live].as_ptr().cast::<Vector>().read_unaligned();
        for k in 0..4 {
            arrays[k].add(at).cast::<Vector>().write_unaligned(ops::shuffle(states[k], order));
        }
        at + usize::from(COUNTS[live]) * size_of::<u16>() / size_of::<L>()
    }
}
