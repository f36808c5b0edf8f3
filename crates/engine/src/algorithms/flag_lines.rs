//! What the lines of `flags` do, where a bug has changed one or some are left out.

use super::flag_arrays::{FLAG_DIR1, FLAG_DIR2};
use crate::describe::{Array, Listener};
use crate::machine::Setup;
use crate::{Bug, LeftOut, Removable};

#[derive(Clone, Copy)]
pub struct FlagLines {
    bug: Option<Bug>,
    without: LeftOut,
    n: usize,
    /// For each flag array, whether it is tested, and whether it is ever set.
    pub tests: [bool; 3],
    pub marks: [bool; 3],
    pub undoes: bool,
}

impl FlagLines {
    pub fn new(&Setup { bug, without, useless, n, .. }: &Setup) -> FlagLines {
        let places = useless.keeps(Removable::Place);
        FlagLines {
            bug,
            without,
            n,
            tests: Removable::TESTS.map(|test| useless.keeps(test)),
            marks: Removable::MARKS.map(|mark| places && useless.keeps(mark)),
            undoes: useless.keeps(Removable::Undo),
        }
    }

    #[inline(always)]
    pub fn has(self, line: Removable) -> bool {
        self.without.keeps(line)
    }

    #[inline(always)]
    pub fn is_end(self, j: usize, i: usize) -> bool {
        if self.bug == Some(Bug::LastRow) { i == self.n - 1 } else { j == self.n - 1 }
    }

    /// The index into `flag_dir2`. `j - i` can be as low as `1 - N`, hence the offset.
    #[inline(always)]
    pub fn falling(self, j: usize, i: usize) -> usize {
        if self.bug == Some(Bug::AbsIndex) { j.abs_diff(i) } else { j + self.n - 1 - i }
    }

    /// The wrong form of the third test is a copy of the second.
    #[inline(always)]
    pub fn read_falling(self, rising: usize, falling: usize, trace: &mut impl Listener) {
        if self.bug == Some(Bug::OneDiagonal) {
            trace.point(FLAG_DIR1, rising);
        } else {
            trace.read(FLAG_DIR2, falling);
        }
    }

    /// `pos` is never cleared, and a wrong program may print its old values, so they are shown.
    pub fn pos_array(self, pos: &[u8], filled_levels: u32) -> Array {
        if !self.has(Removable::Choose) {
            Array::choices("j", pos, 0).with_old_values(pos)
        } else if self.bug.is_some() {
            Array::choices("j", pos, filled_levels).with_old_values(pos)
        } else {
            Array::choices("j", pos, filled_levels)
        }
    }

    #[inline(always)]
    pub fn release_pos(self, j: usize, trace: &mut impl Listener) {
        if self.bug.is_some() || !self.has(Removable::Choose) {
            trace.retire("pos", j);
        } else {
            trace.forget("pos", j);
        }
    }
}
