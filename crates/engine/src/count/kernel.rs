//! The stacks of states, and the pass over them that each kind of processor has its own code for.

use super::plan::PlannedLevel;

/// The most states in one pass.
pub const BATCH: usize = 512;
/// The most states in one vector.
pub const MAX_LANES: usize = 32;
/// A stack is under one batch before a pass adds one more. Vectors may touch some lanes beyond.
pub const CAPACITY: usize = 2 * BATCH + 2 * MAX_LANES;

pub trait Lane: Copy + Default + Into<u32> {
    const IS_NARROW: bool = size_of::<Self>() == size_of::<u16>();

    fn truncate(bits: u32) -> Self;
}

impl Lane for u16 {
    fn truncate(bits: u32) -> u16 {
        bits as u16
    }
}

impl Lane for u32 {
    fn truncate(bits: u32) -> u32 {
        bits
    }
}

#[repr(C, align(64))]
pub struct Stack<L> {
    /// The choices that no earlier level has taken.
    pub free: [L; CAPACITY],
    pub rising: [L; CAPACITY],
    pub falling: [L; CAPACITY],
    /// Never zero within `len`.
    pub candidates: [L; CAPACITY],
    pub len: usize,
}

pub trait Kernel<L> {
    /// One pass over `parents` from index `from` up. `next` is the level of the children.
    /// A child is dropped too if the level `beyond` that one is given and has no square left.
    fn pass(
        &self,
        parents: &mut Stack<L>,
        from: usize,
        children: &mut Stack<L>,
        next: PlannedLevel,
        beyond: Option<PlannedLevel>,
    );
}
