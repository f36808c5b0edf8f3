//! A pass with AVX-512: thirty-two 16-bit or sixteen 32-bit states at a time, compacted by the
//! compress instruction. That is done in a register and followed by a whole store, since
//! compressing straight to memory is very slow on some processors.
//!
//! The `unsafe` code is there for the same two reasons as in the AVX2 kernel.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Kernel, Stack};
use super::plan::PlannedLevel;
use super::vectors::{arrays, check_and_pad};

/// Proof that the processor has AVX-512 with 16-bit lanes and their compress, and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Avx512(()))
    }
}

/// The truth table of `a & !(b | c)`.
const FIRST_ALONE: i32 = 0b0001_0000;

/// The pass, the same for both widths but for the names of the instructions.
macro_rules! kernel {
    ($lane:ty, $splat:ident, $subtract:ident, $meet:ident, $compress:ident, $left:ident, $right:ident) => {
        impl Kernel<$lane> for Avx512 {
            fn pass(
                &self,
                parents: &mut Stack<$lane>,
                from: usize,
                children: &mut Stack<$lane>,
                next: PlannedLevel,
                beyond: Option<PlannedLevel>,
            ) {
                #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
                fn pass(
                    parents: &mut Stack<$lane>,
                    from: usize,
                    children: &mut Stack<$lane>,
                    next: PlannedLevel,
                    beyond: Option<PlannedLevel>,
                ) {
                    check_and_pad(parents, from, children);
                    let splat =
                        |level: PlannedLevel| ($splat(level.open as _), $splat(level.shift as _));
                    let ((open, shift), beyond, one) = (splat(next), beyond.map(splat), $splat(1));
                    let (mut index, end) = (from, parents.len);
                    let (mut kept, mut born) = (from, children.len);
                    let (old, new) = (arrays(parents), arrays(children));
                    while index < end {
                        // SAFETY: `index` is below `parents.len`; see `check_and_pad`.
                        let load =
                            |k: usize| unsafe { _mm512_loadu_si512(old[k].add(index).cast()) };
                        let (free, rising, falling, candidates) =
                            (load(0), load(1), load(2), load(3));
                        let rest = _mm512_and_si512(candidates, $subtract(candidates, one));
                        let bit = _mm512_xor_si512(candidates, rest);
                        let live = $meet(rest, rest);
                        for (array, state) in old.into_iter().zip([free, rising, falling, rest]) {
                            let packed = $compress(state, live, state);
                            // SAFETY: `kept` is at most `index`.
                            unsafe { _mm512_storeu_si512(array.add(kept).cast(), packed) };
                        }
                        kept += live.count_ones() as usize;

                        let free = _mm512_xor_si512(free, bit);
                        let rising = $right(_mm512_or_si512(rising, bit), shift);
                        let falling = $left(_mm512_or_si512(falling, bit), shift);
                        let unattacked = |rising, falling| {
                            _mm512_ternarylogic_epi32::<FIRST_ALONE>(free, rising, falling)
                        };
                        let candidates = _mm512_and_si512(unattacked(rising, falling), open);
                        let mut live = $meet(candidates, candidates);
                        if let Some((open, shift)) = beyond {
                            let later = unattacked($right(rising, shift), $left(falling, shift));
                            live &= $meet(later, open);
                        }
                        let states = [free, rising, falling, candidates];
                        for (array, state) in new.into_iter().zip(states) {
                            let packed = $compress(state, live, state);
                            // SAFETY: `born` has grown by at most `index - from`.
                            unsafe { _mm512_storeu_si512(array.add(born).cast(), packed) };
                        }
                        born += live.count_ones() as usize;
                        index += size_of::<__m512i>() / size_of::<$lane>();
                    }
                    (parents.len, children.len) = (kept, born);
                }
                // SAFETY: `self` proves that the processor has these features.
                unsafe { pass(parents, from, children, next, beyond) }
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
