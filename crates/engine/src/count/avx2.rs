//! The counting kernel for AVX2. It processes sixteen 16-bit or eight 32-bit states at a time, and
//! compacts them with a shuffle table.
//!
//! The kernel needs `unsafe` code for two things:
//!
//! - It calls functions compiled for AVX2. An [`Avx2Kernel`] value exists only after the processor's
//!   support has been detected.
//! - Vector loads and stores take raw pointers, and they are the whole cost of a pass. Their bounds
//!   are checked once per pass, in [`assert_capacity_and_pad_lanes`].
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Kernel, StateStack};
use super::plan::PlannedLevel;
use super::vectors::{array_pointers, assert_capacity_and_pad_lanes, shuffle_table};

/// A value of this type proves that the processor supports AVX2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2Kernel(());

impl Avx2Kernel {
    pub fn detect() -> Option<Avx2Kernel> {
        let is_supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        if is_supported { Some(Avx2Kernel(())) } else { None }
    }
}

/// Packs the states that have candidates to the front of each half of the vector, and stores the
/// two halves consecutively. Returns the index after the last stored state.
///
/// # Safety
/// Sixteen lanes must fit at index `at` in each array.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn push16(arrays: [*mut u16; 4], at: usize, states: [__m256i; 4]) -> usize {
    static TABLE: [[u8; 16]; 256] = shuffle_table();
    let dead = _mm256_cmpeq_epi16(states[3], _mm256_setzero_si256());
    let live = !_mm256_movemask_epi8(_mm256_packs_epi16(dead, dead)) as usize;
    let low = live & 0xff;
    let high = live >> 16 & 0xff;
    let middle = at + low.count_ones() as usize;
    // SAFETY: a table row is 16 bytes. The stores cover `at..at + 8` and `middle..middle + 8`.
    unsafe {
        let order = _mm256_loadu2_m128i(TABLE[high].as_ptr().cast(), TABLE[low].as_ptr().cast());
        for k in 0..4 {
            let packed = _mm256_shuffle_epi8(states[k], order);
            _mm_storeu_si128(arrays[k].add(at).cast(), _mm256_castsi256_si128(packed));
            _mm_storeu_si128(arrays[k].add(middle).cast(), _mm256_extracti128_si256::<1>(packed));
        }
    }
    middle + high.count_ones() as usize
}

/// Packs the states that have candidates to the front of the vector, and stores them. Returns the
/// index after the last stored state.
///
/// # Safety
/// Eight lanes must fit at index `at` in each array.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn push32(arrays: [*mut u32; 4], at: usize, states: [__m256i; 4]) -> usize {
    static TABLE: [[u8; 8]; 256] = shuffle_table();
    let dead = _mm256_cmpeq_epi32(states[3], _mm256_setzero_si256());
    let live = !_mm256_movemask_ps(_mm256_castsi256_ps(dead)) as usize & 0xff;
    let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(TABLE[live])));
    for k in 0..4 {
        // SAFETY: the store covers `at..at + 8`.
        unsafe {
            _mm256_storeu_si256(
                arrays[k].add(at).cast(),
                _mm256_permutevar8x32_epi32(states[k], order),
            )
        };
    }
    at + live.count_ones() as usize
}

/// Implements the kernel for one lane width. The two widths differ only in their instructions.
macro_rules! kernel {
    ($lane:ty, $push:ident, $splat:ident, $subtract:ident, $equal:ident, $left:ident, $right:ident) => {
        impl Kernel<$lane> for Avx2Kernel {
            fn expand_states(
                &self,
                parents: &mut StateStack<$lane>,
                from: usize,
                children: &mut StateStack<$lane>,
                next: PlannedLevel,
                lookahead: Option<PlannedLevel>,
            ) {
                #[target_feature(enable = "avx2,popcnt")]
                fn expand_states(
                    parents: &mut StateStack<$lane>,
                    from: usize,
                    children: &mut StateStack<$lane>,
                    next: PlannedLevel,
                    lookahead: Option<PlannedLevel>,
                ) {
                    assert_capacity_and_pad_lanes(parents, from, children);
                    let splat = |level: PlannedLevel| {
                        ($splat(level.open as _), _mm_cvtsi32_si128(level.shift as i32))
                    };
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
                            _mm256_loadu_si256(parent_arrays[k].add(index).cast())
                        };
                        let free = load(0);
                        let rising = load(1);
                        let falling = load(2);
                        let candidates = load(3);
                        let rest = _mm256_and_si256(candidates, $subtract(candidates, one));
                        let bit = _mm256_xor_si256(candidates, rest);
                        // SAFETY: `parents_len` is at most `index`.
                        parents_len = unsafe {
                            $push(parent_arrays, parents_len, [free, rising, falling, rest])
                        };

                        let free = _mm256_xor_si256(free, bit);
                        let rising = $right(_mm256_or_si256(rising, bit), shift);
                        let falling = $left(_mm256_or_si256(falling, bit), shift);
                        let safe = |open, rising, falling| {
                            _mm256_andnot_si256(
                                _mm256_or_si256(rising, falling),
                                _mm256_and_si256(free, open),
                            )
                        };
                        let mut candidates = safe(open, rising, falling);
                        if let Some((open, shift)) = lookahead {
                            let later = safe(open, $right(rising, shift), $left(falling, shift));
                            candidates = _mm256_andnot_si256(
                                $equal(later, _mm256_setzero_si256()),
                                candidates,
                            );
                        }
                        // SAFETY: `children_len` has grown by at most `index - from`.
                        children_len = unsafe {
                            $push(child_arrays, children_len, [free, rising, falling, candidates])
                        };
                        index += size_of::<__m256i>() / size_of::<$lane>();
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
    push16,
    _mm256_set1_epi16,
    _mm256_sub_epi16,
    _mm256_cmpeq_epi16,
    _mm256_sll_epi16,
    _mm256_srl_epi16
);
kernel!(
    u32,
    push32,
    _mm256_set1_epi32,
    _mm256_sub_epi32,
    _mm256_cmpeq_epi32,
    _mm256_sll_epi32,
    _mm256_srl_epi32
);
