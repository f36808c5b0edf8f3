//! The four lines of `flags` that a bug can change, each in its right and its wrong form.

use super::flag_arrays::{FLAG_DIR1, FLAG_DIR2};
use crate::engine::Bug;
use crate::engine::describe::{Array, Content, Listener};
use crate::engine::machine::Setup;

#[derive(Clone, Copy)]
pub struct BugLines {
    bug: Option<Bug>,
    n: usize,
}

impl BugLines {
    pub fn new(setup: &Setup) -> BugLines {
        BugLines { bug: setup.bug, n: setup.n }
    }

    #[inline(always)]
    pub fn is_end(self, j: usize, i: usize) -> bool {
        if self.bug == Some(Bug::LastRow) { i == self.n - 1 } else { j == self.n - 1 }
    }

    /// What the flags of a removed queen are set to.
    #[inline(always)]
    pub fn undo_value(self) -> bool {
        self.bug == Some(Bug::NoUndo)
    }

    /// The index into `flag_dir2`. `j - i` can be as low as `1 - N`, hence the offset.
    #[inline(always)]
    pub fn falling(self, j: usize, i: usize) -> usize {
        if self.bug == Some(Bug::AbsIndex) { j.abs_diff(i) } else { j + self.n - 1 - i }
    }

    #[inline(always)]
    pub fn tests_falling(self) -> bool {
        self.bug != Some(Bug::OneDiagonal)
    }

    /// The wrong form of the third test is a copy of the second.
    #[inline(always)]
    pub fn read_falling(self, rising: usize, falling: usize, trace: &mut impl Listener) {
        if self.tests_falling() {
            trace.read(FLAG_DIR2, falling);
        } else {
            trace.point(FLAG_DIR1, rising);
        }
    }

    /// `pos` is never cleared, and a wrong program may print its old values, so they are shown.
    pub fn pos_array(self, pos: &[u8], filled_levels: u32) -> Array {
        let mut array = Array::choices("j", pos, filled_levels);
        for (cell, &choice) in array.cells.iter_mut().zip(pos) {
            if self.bug.is_some() && *cell == Content::Unused {
                *cell = Content::Old(choice.into());
            }
        }
        array
    }

    #[inline(always)]
    pub fn release_pos(self, j: usize, trace: &mut impl Listener) {
        if self.bug.is_some() {
            trace.retire("pos", j);
        } else {
            trace.forget("pos", j);
        }
    }
}
