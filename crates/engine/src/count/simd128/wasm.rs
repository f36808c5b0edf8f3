//! The 128-bit vector operations for WebAssembly.

use std::arch::wasm32::*;

use crate::count::kernel::Lane;

pub type Vector = v128;

pub fn is_available() -> bool {
    cfg!(target_feature = "simd128")
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn splat<L: Lane>(bits: u32) -> Vector {
    if L::IS_NARROW { u16x8_splat(bits as u16) } else { u32x4_splat(bits) }
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn and(a: Vector, b: Vector) -> Vector {
    v128_and(a, b)
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn or(a: Vector, b: Vector) -> Vector {
    v128_or(a, b)
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn and_not(a: Vector, b: Vector) -> Vector {
    v128_andnot(a, b)
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn subtract<L: Lane>(a: Vector, b: Vector) -> Vector {
    if L::IS_NARROW { u16x8_sub(a, b) } else { u32x4_sub(a, b) }
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn shift_left<L: Lane>(a: Vector, by: u32) -> Vector {
    if L::IS_NARROW { u16x8_shl(a, by) } else { u32x4_shl(a, by) }
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn shift_right<L: Lane>(a: Vector, by: u32) -> Vector {
    if L::IS_NARROW { u16x8_shr(a, by) } else { u32x4_shr(a, by) }
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn is_zero<L: Lane>(a: Vector) -> Vector {
    if L::IS_NARROW { u16x8_eq(a, u16x8_splat(0)) } else { u32x4_eq(a, u32x4_splat(0)) }
}

/// Returns one bit for each 16-bit lane. Each lane must be all ones or all zeros.
#[inline]
#[target_feature(enable = "simd128")]
pub fn movemask(a: Vector) -> u8 {
    u16x8_bitmask(a)
}

#[inline]
#[target_feature(enable = "simd128")]
pub fn shuffle(a: Vector, order: Vector) -> Vector {
    u8x16_swizzle(a, order)
}
