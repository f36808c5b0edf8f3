//! How the lines of the `flags` algorithm behave when a bug changes one line or some lines are left
//! out.

use super::flag_arrays::{FLAG_DIR1, FLAG_DIR2};
use crate::describe::{ArraySnapshot, TraceListener};
use crate::machine::MachineSetup;
use crate::{Bug, LeftOutLines, RemovableLine};

#[derive(Clone, Copy)]
pub struct FlagCodeBehavior {
    bug: Option<Bug>,
    without: LeftOutLines,
    n: usize,
    /// For each flag array, `tests` says whether it is tested and `marks` whether it is ever set.
    pub tests: [bool; 3],
    pub marks: [bool; 3],
    /// Whether the undo line clears the flags.
    pub undo_clears_flags: bool,
}

impl FlagCodeBehavior {
    pub fn new(
        &MachineSetup { bug, without, ineffective, n, .. }: &MachineSetup,
    ) -> FlagCodeBehavior {
        let places = ineffective.keeps_line(RemovableLine::Place);
        FlagCodeBehavior {
            bug,
            without,
            n,
            tests: RemovableLine::TESTS.map(|test| ineffective.keeps_line(test)),
            marks: RemovableLine::MARKS.map(|mark| places && ineffective.keeps_line(mark)),
            undo_clears_flags: ineffective.keeps_line(RemovableLine::Undo),
        }
    }

    #[inline(always)]
    pub fn runs_line(self, line: RemovableLine) -> bool {
        self.without.keeps_line(line)
    }

    #[inline(always)]
    pub fn is_last_level(self, j: usize, i: usize) -> bool {
        if self.bug == Some(Bug::LastRow) { i == self.n - 1 } else { j == self.n - 1 }
    }

    /// Returns the index into `flag_dir2`, the flag array of the falling diagonals. The index is
    /// `j - i` plus an offset of N−1, which keeps it from being negative.
    #[inline(always)]
    pub fn falling_diagonal_index(self, j: usize, i: usize) -> usize {
        if self.bug == Some(Bug::AbsIndex) { j.abs_diff(i) } else { j + self.n - 1 - i }
    }

    /// Reports the array element that the test of the falling diagonal reads. With the one-diagonal
    /// bug, that test checks the rising diagonal again instead.
    #[inline(always)]
    pub fn trace_falling_diagonal_read(
        self,
        rising: usize,
        falling: usize,
        trace: &mut impl TraceListener,
    ) {
        if self.bug == Some(Bug::OneDiagonal) {
            trace.report_uncounted_access(FLAG_DIR1, rising);
        } else {
            trace.read(FLAG_DIR2, falling);
        }
    }

    /// Describes the `pos` array. The program never clears `pos`, and a buggy program may print its
    /// stale values, so they are shown in that case.
    pub fn describe_pos_array(self, pos: &[u8], filled_levels_mask: u32) -> ArraySnapshot {
        if !self.runs_line(RemovableLine::Choose) {
            ArraySnapshot::from_pos("j", pos, 0).with_stale_values(pos)
        } else if self.bug.is_some() {
            ArraySnapshot::from_pos("j", pos, filled_levels_mask).with_stale_values(pos)
        } else {
            ArraySnapshot::from_pos("j", pos, filled_levels_mask)
        }
    }

    #[inline(always)]
    pub fn report_pos_stale_or_unused(self, j: usize, trace: &mut impl TraceListener) {
        if self.bug.is_some() || !self.runs_line(RemovableLine::Choose) {
            trace.mark_stale("pos", j);
        } else {
            trace.mark_unused("pos", j);
        }
    }
}
