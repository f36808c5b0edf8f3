//! Backtracking with three flag arrays: one for the rows and one for each diagonal direction.
//!
//! The search places one queen in each column `j`, and tries each row `i` in turn:
//!
//! ```text
//! set_queen(j):
//!     for each row i:
//!         1. test the three flags, and skip this row if any flag is set
//!         2. place the queen and set its three flags
//!         3. report a solution if j is the last column, or else recurse: set_queen(j + 1)
//!         4. undo: remove the queen and clear its three flags
//! ```
//!
//! The viewer pauses the search after every event, so the recursion is kept on an explicit
//! [`CallStack`], and each call of `step` continues where the last one paused. The `trace` calls
//! do not affect the search: they name the running line of `assets/listings/flags.py`.
//! [`FlagCodeBehavior`] matters only when the user has chosen a bug or left lines out. In a search
//! by rows, `j` is the row and `i` is the column.

use super::flag_arrays::{FLAG, FLAG_DIR1, FLAG_DIR2, FlagArrays};
use super::flag_lines::FlagCodeBehavior;
use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{
    FlowchartStage, LineId, MachineState, RejectionCause, SilentListener, TraceListener,
};
use crate::machine::{Machine, MachineSetup};
use crate::{BoardLine, Event, MAX_N, RejectReasons, RemovableLine, Square, full_mask};

#[derive(Clone)]
pub struct FlagsMachine {
    setup: MachineSetup,
    lines: FlagCodeBehavior,
    stack: CallStack,
    /// `pos[j]` is the row of the queen in column `j`.
    pos: [u8; MAX_N],
    arrays: FlagArrays,
}

impl Machine for FlagsMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        if self.stack.resume == ResumePoint::Start {
            self.set_queen(0, trace);
        } else if self.stack.resume == ResumePoint::Placed {
            // 3. The previous step placed a queen, so report a solution or recurse.
            let (j, i) = self.stack.current_level_and_choice();
            if trace
                .enter_stage(FlowchartStage::Last)
                .branch("end-test", self.lines.is_last_level(j, i))
            {
                trace.enter_stage(FlowchartStage::Report).run_line("report");
                return self.stack.end_step(ResumePoint::Undo, Event::Solution);
            }
            self.set_queen(j + 1, trace);
        }

        // The loop moves to its next row. If no row is left, the call returns to its caller.
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                let square = self.setup.square(j, i);
                trace.set_variable("i", i);

                // 1. Test the three flags, and skip this row if any flag is set.
                let reasons = self.test_flags(j, i, trace);
                if reasons != RejectReasons::NONE {
                    return Some(Event::Reject(square, reasons));
                }

                // 2. Place the queen and set its three flags.
                self.place_queen(j, i, trace);
                self.stack.end_step(ResumePoint::Placed, Event::Place(square))
            }
            NextAction::Undo(j, i) => {
                // 4. Everything below this queen has been tried, so remove it and clear its flags.
                self.remove_queen(j, i, trace);
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    #[inline(always)]
    fn skip_rejections(&mut self, max_steps: u64) -> u64 {
        let (j, _) = self.stack.current_level_and_choice();
        let mut untried = self.stack.untried_squares_mask();
        let mut skipped = 0;
        while skipped < max_steps {
            let i = untried.trailing_zeros() as usize;
            let later_rows = untried & untried.wrapping_sub(1);
            // Stop at a safe row, or at the column's last row. The caller takes a normal step next,
            // so at least one row must be left for that step to try.
            if later_rows == 0 || self.test_flags(j, i, &mut SilentListener) == RejectReasons::NONE
            {
                break;
            }
            untried = later_rows;
            skipped += 1;
        }
        self.stack.set_untried_squares(untried);
        skipped
    }

    fn state(&self) -> MachineState {
        let pos =
            self.lines.describe_pos_array(self.choices_by_level(), self.stack.filled_levels_mask());
        let locals = |_, j: usize, i: usize| {
            let rising = j + i;
            let falling = self.lines.falling_diagonal_index(j, i);
            vec![("i", i.into()), ("rising", rising.into()), ("falling", falling.into())]
        };
        let arrays = self.arrays.describe(pos, &self.setup);
        let mut state = self.stack.state(arrays, |j| vec![("j", j.into())], locals);
        // When the undo line is left out, the step after a solution runs no line of code, so the
        // report line stays highlighted.
        if self.stack.resume == ResumePoint::Undo
            && let Some(call) = state.calls.last_mut()
        {
            call.line = LineId::Anchor("report");
        }
        state
    }

    fn explain_rejection(
        &self,
        square: Square,
        reasons: RejectReasons,
        queens: &[Square],
    ) -> Vec<RejectionCause> {
        FlagArrays::rejection_causes(&self.state().arrays, &self.setup, square, reasons, queens)
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

impl FlagsMachine {
    pub fn new(setup: MachineSetup) -> FlagsMachine {
        let lines = FlagCodeBehavior::new(&setup);
        let stack = CallStack::new(setup.order);
        FlagsMachine { setup, lines, stack, pos: [0; MAX_N], arrays: FlagArrays::CLEAR }
    }

    /// Makes the recursive call for column `j`, and starts its loop over the rows.
    #[inline(always)]
    fn set_queen(&mut self, j: usize, trace: &mut impl TraceListener) {
        self.stack.call(&[("j", j.into())], trace);
        self.stack.start_loop(j, full_mask(self.setup.n), trace);
    }

    /// Returns the lines along which row `i` of column `j` is attacked. The displayed code stops at
    /// the first flag that is set, but the result includes all three flags.
    #[inline(always)]
    fn test_flags(&self, j: usize, i: usize, trace: &mut impl TraceListener) -> RejectReasons {
        if self.setup.is_blocked(j, i) {
            return RejectReasons::BLOCKED;
        }
        let FlagArrays { flag, flag_dir1, flag_dir2 } = &self.arrays;
        let rising = j + i;
        let falling = self.lines.falling_diagonal_index(j, i);
        let [tests_straight, tests_rising, tests_falling] = self.lines.tests;
        // These conditions use `&` instead of `&&` to avoid branches in the hottest code.
        let reasons = RejectReasons::NONE
            .with(self.setup.order.choice_line_kind(), flag[i] & tests_straight)
            .with(BoardLine::Rising, flag_dir1[rising] & tests_rising)
            .with(BoardLine::Falling, flag_dir2[falling] & tests_falling);

        // `reasons` is already final. The code below only reports which tests the displayed code
        // runs.
        trace.enter_stage(FlowchartStage::Test);
        if self.lines.runs_line(RemovableLine::TestStraight) {
            trace.report_condition("test-straight", flag[i]).read(FLAG, i);
            if flag[i] {
                trace.run_line("skip-straight");
                return reasons;
            }
        }
        trace
            .run_line("rising")
            .set_variable("rising", rising)
            .report_uncounted_access(FLAG_DIR1, rising);
        if self.lines.runs_line(RemovableLine::TestRising) {
            trace.report_condition("test-rising", flag_dir1[rising]).read(FLAG_DIR1, rising);
            if flag_dir1[rising] {
                trace.run_line("skip-rising");
                return reasons;
            }
        }
        trace
            .run_line("falling")
            .set_variable("falling", falling)
            .report_uncounted_access(FLAG_DIR2, falling);
        if self.lines.runs_line(RemovableLine::TestFalling) {
            let is_attacked = reasons.has(BoardLine::Falling);
            trace.report_condition("test-falling", is_attacked);
            self.lines.trace_falling_diagonal_read(rising, falling, trace);
            if is_attacked {
                trace.run_line("skip-falling");
            }
        }
        reasons
    }

    #[inline(always)]
    fn place_queen(&mut self, j: usize, i: usize, trace: &mut impl TraceListener) {
        trace.enter_stage(FlowchartStage::Place);
        if self.lines.runs_line(RemovableLine::Choose) {
            trace.run_line("choose").write("pos", j, i as u32);
            self.pos[j] = i as u8;
        }
        trace.event(Event::Place(self.setup.square(j, i)));
        if self.lines.runs_line(RemovableLine::Place) {
            trace.run_line("place");
            self.set_or_clear_flags(j, i, true, trace);
        }
    }

    #[inline(always)]
    fn remove_queen(&mut self, j: usize, i: usize, trace: &mut impl TraceListener) {
        if !self.lines.runs_line(RemovableLine::Undo) {
            self.lines.report_pos_stale_or_unused(j, trace);
            return;
        }
        trace.run_line("undo").event(Event::Unplace(self.setup.square(j, i)));
        self.lines.report_pos_stale_or_unused(j, trace);
        // The no-undo bug sets the flags again instead of clearing them.
        let taken = !self.lines.undo_clears_flags;
        self.set_or_clear_flags(j, i, taken, trace);
    }

    /// Sets or clears the flags of the row and the two diagonals through row `i` of column `j`.
    #[inline(always)]
    fn set_or_clear_flags(
        &mut self,
        j: usize,
        i: usize,
        taken: bool,
        trace: &mut impl TraceListener,
    ) {
        let rising = j + i;
        let falling = self.lines.falling_diagonal_index(j, i);
        let [marks_straight, marks_rising, marks_falling] = self.lines.marks;
        self.arrays.flag[i] = taken & marks_straight;
        self.arrays.flag_dir1[rising] = taken & marks_rising;
        self.arrays.flag_dir2[falling] = taken & marks_falling;

        // The rest of this function only reports the displayed code's call of `mark`.
        let arguments = [
            ("i", i.into()),
            ("rising", rising.into()),
            ("falling", falling.into()),
            ("taken", taken.into()),
        ];
        trace.call("mark", &arguments);
        let elements = [(FLAG, i), (FLAG_DIR1, rising), (FLAG_DIR2, falling)];
        for (line, (array, index)) in RemovableLine::MARKS.into_iter().zip(elements) {
            if self.lines.runs_line(line) {
                trace.run_line(line.into_str()).write(array, index, taken.into());
            }
        }
        trace.return_without_value("mark-end");
    }
}
