//! The stacks of search states, and the interface of the processor-specific kernels that expand
//! them.

use super::plan::PlannedLevel;

/// The maximum number of states that one pass processes.
pub const BATCH: usize = 512;
/// The maximum number of states in one SIMD vector.
pub const MAX_LANES: usize = 32;
/// The capacity of a stack. A stack holds less than one batch before a pass adds up to one more,
/// and vector operations may touch some lanes past the end.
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
pub struct StateStack<L> {
    /// Each state has a mask of the choices that no earlier level has taken.
    pub free: [L; CAPACITY],
    pub rising: [L; CAPACITY],
    pub falling: [L; CAPACITY],
    /// Each state has a mask of the squares still to try, which is never zero below index `len`.
    pub candidates: [L; CAPACITY],
    pub len: usize,
}

pub trait Kernel<L> {
    /// Expands the states of `parents` from index `from` upwards by one candidate each. `next` is
    /// the children's level. If `lookahead` gives the level after `next`, a child that leaves no
    /// free square on that level is dropped.
    fn expand_states(
        &self,
        parents: &mut StateStack<L>,
        from: usize,
        children: &mut StateStack<L>,
        next: PlannedLevel,
        lookahead: Option<PlannedLevel>,
    );
}
