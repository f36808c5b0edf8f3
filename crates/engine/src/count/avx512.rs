//! The counting kernel for AVX-512. It processes thirty-two 16-bit or sixteen 32-bit states at a
//! time, and compacts them with the compress instruction. It compresses in a register and then
//! stores the whole vector, because compressing directly to memory is very slow on some processors.
//!
//! The kernel needs `unsafe` code for the same two reasons as the AVX2 kernel.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Kernel, StateStack};
use super::plan::PlannedLevel;
use super::vectors::{array_pointers, assert_capacity_and_pad_lanes};

/// A value of this type proves that the processor supports POPCNT, and AVX-512 with 16-bit lanes
/// and their compress instruction.
#[derive(Clone, Copy, Debug)]
pub struct Avx512Kernel(());

impl Avx512Kernel {
    pub fn detect() -> Option<Avx512Kernel> {
        let is_supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("popcnt");
        if is_supported { Some(Avx512Kernel(())) } else { None }
    }
}

/// The truth table of `a & !(b | c)`.
const ONLY_FIRST_OPERAND: i32 = 0b0001_0000;

/// Implements the kernel for one lane width. The two widths differ only in their instructions.
macro_rules! kernel {
    ($lane:ty, $splat:ident, $subtract:ident, $test:ident, $compress:ident, $left:ident, $right:ident) => {
        impl Kernel<$lane> for Avx512Kernel {
            fn expand_states(
                &self,
                parents: &mut StateStack<$lane>,
                from: usize,
                children: &mut StateStack<$lane>,
                next: PlannedLevel,
                lookahead: Option<PlannedLevel>,
            ) {
                #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
                fn expand_states(
                    parents: &mut StateStack<$lane>,
                    from: usize,
                    children: &mut StateStack<$lane>,
                    next: PlannedLevel,
                    lookahead: Option<PlannedLevel>,
                ) {
                    assert_capacity_and_pad_lanes(parents, from, children);
                    let splat =
                        |level: PlannedLevel| ($splat(level.open as _), $splat(level.shift as _));
                    let (open, shift) = splat(next);
                    let lookahead = lookahead.map(splat);
                    let one = $splat(1);
                    let mut index = from;
                    let end = parents.len;
                    let mut parents_len = from;
                    let mut children_len = children.len;
                    let parent_arrays = array_pointers(parents);
                    let child_arrays = array_pointers(children);
                    while index < end {
                        // SAFETY: `index` is below `parents.len`; see
                        // `assert_capacity_and_pad_lanes`.
                        let load = |k: usize| unsafe {
                            _mm512_loadu_si512(parent_arrays[k].add(index).cast())
                        };
                        let free = load(0);
                        let rising = load(1);
                        let falling = load(2);
                        let candidates = load(3);
                        let rest = _mm512_and_si512(candidates, $subtract(candidates, one));
                        let bit = _mm512_xor_si512(candidates, rest);
                        let live = $test(rest, rest);
                        for (array, state) in
                            parent_arrays.into_iter().zip([free, rising, falling, rest])
                        {
                            let packed = $compress(state, live, state);
                            // SAFETY: `parents_len` is at most `index`.
                            unsafe { _mm512_storeu_si512(array.add(parents_len).cast(), packed) };
                        }
                        parents_len += live.count_ones() as usize;

                        let free = _mm512_xor_si512(free, bit);
                        let rising = $right(_mm512_or_si512(rising, bit), shift);
                        let falling = $left(_mm512_or_si512(falling, bit), shift);
                        let unattacked = |rising, falling| {
                            _mm512_ternarylogic_epi32::<ONLY_FIRST_OPERAND>(free, rising, falling)
                        };
                        let candidates = _mm512_and_si512(unattacked(rising, falling), open);
                        let mut live = $test(candidates, candidates);
                        if let Some((open, shift)) = lookahead {
                            let later = unattacked($right(rising, shift), $left(falling, shift));
                            live &= $test(later, open);
                        }
                        let states = [free, rising, falling, candidates];
                        for (array, state) in child_arrays.into_iter().zip(states) {
                            let packed = $compress(state, live, state);
                            // SAFETY: `children_len` has grown by at most `index - from`.
                            unsafe { _mm512_storeu_si512(array.add(children_len).cast(), packed) };
                        }
                        children_len += live.count_ones() as usize;
                        index += size_of::<__m512i>() / size_of::<$lane>();
                    }
                    parents.len = parents_len;
                    children.len = children_len;
                }
                // SAFETY: `self` proves that the processor has these features.
                unsafe { expand_states(parents, from, children, next, lookahead) }
            }
        }
    };
}

kernel!(
    u16,
    _mm512_set1_epi16,
    _mm512_sub_epi16,
    _mm512_test_epi16_mask,
    _mm512_mask_compress_epi16,
    _mm512_sllv_epi16,
    _mm512_srlv_epi16
);
kernel!(
    u32,
    _mm512_set1_epi32,
    _mm512_sub_epi32,
    _mm512_test_epi32_mask,
    _mm512_mask_compress_epi32,
    _mm512_sllv_epi32,
    _mm512_srlv_epi32
);
