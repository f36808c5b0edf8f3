//! Helpers that the vector kernels share: the bounds check, the raw pointers that it covers, and
//! the shuffle table that packs lanes.

use super::kernel::{CAPACITY, Lane, MAX_LANES, StateStack};

/// Asserts that a whole SIMD vector fits at every index that a kernel's pass can reach, and zeroes
/// the lanes after the last parent so that the pass drops them. The check is enough because a pass
/// reads below `parents.len`, writes parents at or below the index that it reads, and adds at most
/// one child per parent.
pub fn assert_capacity_and_pad_lanes<L: Lane>(
    parents: &mut StateStack<L>,
    from: usize,
    children: &StateStack<L>,
) {
    let end = parents.len;
    assert!(
        from <= end
            && end <= CAPACITY - MAX_LANES
            && children.len <= CAPACITY - MAX_LANES - (end - from)
    );
    parents.free[end..end + MAX_LANES].fill(L::default());
    parents.candidates[end..end + MAX_LANES].fill(L::default());
}

pub fn array_pointers<L>(stack: &mut StateStack<L>) -> [*mut L; 4] {
    [
        stack.free.as_mut_ptr(),
        stack.rising.as_mut_ptr(),
        stack.falling.as_mut_ptr(),
        stack.candidates.as_mut_ptr(),
    ]
}

/// Builds a table that maps each subset of eight lanes to the shuffle indices that move those lanes
/// to the front. Each lane has `SIZE / 8` indices.
pub const fn shuffle_table<const SIZE: usize>() -> [[u8; SIZE]; 256] {
    let mut table = [[0; SIZE]; 256];
    let mut live = 0;
    while live < 256 {
        let mut from = 0;
        let mut to = 0;
        while from < SIZE {
            if live >> (from * 8 / SIZE) & 1 == 1 {
                table[live][to] = from as u8;
                to += 1;
            }
            from += 1;
        }
        live += 1;
    }
    table
}
