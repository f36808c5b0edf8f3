//! The 128-bit vector operations for x86-64 processors without AVX2.

use std::arch::x86_64::*;

use crate::count::kernel::Lane;

pub type Vector = __m128i;

pub fn is_available() -> bool {
    is_x86_feature_detected!("ssse3")
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn splat<L: Lane>(bits: u32) -> Vector {
    if L::IS_NARROW { _mm_set1_epi16(bits as i16) } else { _mm_set1_epi32(bits as i32) }
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn and(a: Vector, b: Vector) -> Vector {
    _mm_and_si128(a, b)
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn or(a: Vector, b: Vector) -> Vector {
    _mm_or_si128(a, b)
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn and_not(a: Vector, b: Vector) -> Vector {
    _mm_andnot_si128(b, a)
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn subtract<L: Lane>(a: Vector, b: Vector) -> Vector {
    if L::IS_NARROW { _mm_sub_epi16(a, b) } else { _mm_sub_epi32(a, b) }
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn shift_left<L: Lane>(a: Vector, by: u32) -> Vector {
    let by = _mm_cvtsi32_si128(by as i32);
    if L::IS_NARROW { _mm_sll_epi16(a, by) } else { _mm_sll_epi32(a, by) }
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn shift_right<L: Lane>(a: Vector, by: u32) -> Vector {
    let by = _mm_cvtsi32_si128(by as i32);
    if L::IS_NARROW { _mm_srl_epi16(a, by) } else { _mm_srl_epi32(a, by) }
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn is_zero<L: Lane>(a: Vector) -> Vector {
    let zero = _mm_setzero_si128();
    if L::IS_NARROW { _mm_cmpeq_epi16(a, zero) } else { _mm_cmpeq_epi32(a, zero) }
}

/// Returns one bit for each 16-bit lane. Each lane must be all ones or all zeros.
#[inline]
#[target_feature(enable = "ssse3")]
pub fn movemask(a: Vector) -> u8 {
    _mm_movemask_epi8(_mm_packs_epi16(a, a)) as u8
}

#[inline]
#[target_feature(enable = "ssse3")]
pub fn shuffle(a: Vector, order: Vector) -> Vector {
    _mm_shuffle_epi8(a, order)
}
