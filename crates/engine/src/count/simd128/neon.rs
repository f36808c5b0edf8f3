//! The 128-bit vector operations for Arm NEON.

use std::arch::aarch64::{vreinterpretq_u16_u32 as narrow, vreinterpretq_u32_u16 as wide, *};

use crate::count::kernel::Lane;

pub type Vector = uint16x8_t;

pub fn is_available() -> bool {
    true
}

#[inline]
#[target_feature(enable = "neon")]
pub fn splat<L: Lane>(bits: u32) -> Vector {
    if L::IS_NARROW { vdupq_n_u16(bits as u16) } else { narrow(vdupq_n_u32(bits)) }
}

#[inline]
#[target_feature(enable = "neon")]
pub fn and(a: Vector, b: Vector) -> Vector {
    vandq_u16(a, b)
}

#[inline]
#[target_feature(enable = "neon")]
pub fn or(a: Vector, b: Vector) -> Vector {
    vorrq_u16(a, b)
}

#[inline]
#[target_feature(enable = "neon")]
pub fn and_not(a: Vector, b: Vector) -> Vector {
    vbicq_u16(a, b)
}

#[inline]
#[target_feature(enable = "neon")]
pub fn subtract<L: Lane>(a: Vector, b: Vector) -> Vector {
    if L::IS_NARROW { vsubq_u16(a, b) } else { narrow(vsubq_u32(wide(a), wide(b))) }
}

#[inline]
#[target_feature(enable = "neon")]
pub fn shift_left<L: Lane>(a: Vector, by: u32) -> Vector {
    shift::<L>(a, by as i32)
}

#[inline]
#[target_feature(enable = "neon")]
pub fn shift_right<L: Lane>(a: Vector, by: u32) -> Vector {
    shift::<L>(a, -(by as i32))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn is_zero<L: Lane>(a: Vector) -> Vector {
    if L::IS_NARROW { vceqzq_u16(a) } else { narrow(vceqzq_u32(wide(a))) }
}

/// Returns one bit for each 16-bit lane. Each lane must be all ones or all zeros.
#[inline]
#[target_feature(enable = "neon")]
pub fn movemask(a: Vector) -> u8 {
    vaddv_u8(vand_u8(vmovn_u16(a), vcreate_u8(0x8040_2010_0804_0201)))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn shuffle(a: Vector, order: Vector) -> Vector {
    vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(a), vreinterpretq_u8_u16(order)))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift<L: Lane>(a: Vector, left: i32) -> Vector {
    if L::IS_NARROW {
        vshlq_u16(a, vdupq_n_s16(left as i16))
    } else {
        narrow(vshlq_u32(wide(a), vdupq_n_s32(left)))
    }
}
