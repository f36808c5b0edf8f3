//! What the vector kernels share: the check of their bounds, the pointers that it covers, and the
//! table that packs lanes.

use super::kernel::{CAPACITY, Lane, MAX_LANES, Stack};

/// Makes sure that a whole vector fits at every index that the pass can come to: it reads below
/// `parents.len`, keeps parents at or below where it reads, and adds at most one child for each.
/// The lanes that fill up the last vector get no candidates and no free choices, so they die.
pub fn check_and_pad<L: Lane>(parents: &mut Stack<L>, from: usize, children: &Stack<L>) {
    let end = parents.len;
    assert!(
        from <= end
            && end <= CAPACITY - MAX_LANES
            && children.len <= CAPACITY - MAX_LANES - (end - from)
    );
    parents.free[end..end + MAX_LANES].fill(L::default());
    parents.candidates[end..end + MAX_LANES].fill(L::default());
}

pub fn arrays<L>(stack: &mut Stack<L>) -> [*mut L; 4] {
    [
        stack.free.as_mut_ptr(),
        stack.rising.as_mut_ptr(),
        stack.falling.as_mut_ptr(),
        stack.candidates.as_mut_ptr(),
    ]
}

/// For each set of live lanes out of eight, the indices that bring them to the front. A lane has
/// `SIZE / 8` of them.
pub const fn shuffles<const SIZE: usize>() -> [[u8; SIZE]; 256] {
    let mut table = [[0; SIZE]; 256];
    let mut live = 0;
    while live < 256 {
        let (mut from, mut to) = (0, 0);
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
