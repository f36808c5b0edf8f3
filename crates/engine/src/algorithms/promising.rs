//! The form of backtracking that most students write, with one array and no flags. The candidate
//! square is written into the array first, and then compared with each earlier queen.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{ArraySnapshot, AttackCheck, FlowchartStage, MachineState, TraceListener};
use crate::machine::{Machine, MachineSetup};
use crate::{BoardLine, Event, MAX_N, RejectReasons, RemovableLine, full_mask};

impl Machine for PromisingMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        if let Some(row) = self.stack.pending_call_depth() {
            self.stack.call(&[("row", row.into())], trace);
            if trace.enter_stage(FlowchartStage::Last).branch("base-test", row == self.setup.n) {
                trace.enter_stage(FlowchartStage::Report).run_line("report");
                return self.stack.end_step(ResumePoint::Return, Event::Solution);
            }
            self.stack.start_loop(row, full_mask(self.setup.n), trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(row, col) => {
                let square = self.setup.square(row, col);
                trace.set_variable("col", col).enter_stage(FlowchartStage::Test);
                if self.runs_line(RemovableLine::Choose) {
                    trace.run_line("choose").write("pos", row, col as u32);
                    self.pos[row] = col as u8;
                }
                if self.setup.is_blocked(row, col) {
                    return Some(Event::Reject(square, RejectReasons::BLOCKED));
                }
                if self.runs_line(RemovableLine::TestSquare)
                    && !self.is_promising(row, trace.run_line("test-square"))
                {
                    return Some(Event::Reject(square, self.first_rejection_reason(row)));
                }
                trace.enter_stage(FlowchartStage::Place);
                if row == 0 {
                    trace.set_caption("place-first");
                }
                self.stack.end_step(ResumePoint::Placed, Event::Place(square))
            }
            NextAction::Undo(row, col) => {
                if row + 1 < self.setup.n && self.runs_line(RemovableLine::Choose) {
                    trace.mark_unused("pos", row + 1);
                }
                Some(Event::Unplace(self.setup.square(row, col)))
            }
        }
    }

    /// Returns the call stack and the `pos` array. This algorithm writes a square into `pos` before
    /// testing it, so `pos` includes the square being tested.
    fn state(&self) -> MachineState {
        let pos = if self.runs_line(RemovableLine::Choose) {
            ArraySnapshot::from_pos(
                "row",
                self.choices_by_level(),
                self.stack.started_levels_mask(),
            )
        } else {
            ArraySnapshot::from_pos("row", self.choices_by_level(), 0)
                .with_stale_values(self.choices_by_level())
        };
        self.stack.state(
            vec![pos],
            |row| vec![("row", row.into())],
            |_, _, col| vec![("col", col.into())],
        )
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

#[derive(Clone)]
pub struct PromisingMachine {
    setup: MachineSetup,
    stack: CallStack,
    pos: [u8; MAX_N],
}

impl PromisingMachine {
    pub fn new(setup: MachineSetup) -> PromisingMachine {
        PromisingMachine { setup, stack: CallStack::new(setup.order), pos: [0; MAX_N] }
    }

    #[inline(always)]
    fn runs_line(&self, line: RemovableLine) -> bool {
        self.setup.without.keeps_line(line)
    }

    #[inline(always)]
    fn is_promising(&self, row: usize, trace: &mut impl TraceListener) -> bool {
        trace.call("promising", &[("row", row.into())]);
        for k in 0..row {
            let gap = usize::from(self.pos[k].abs_diff(self.pos[row]));
            trace.report_condition("earlier-loop", true).set_variable("k", k);
            if self.runs_line(RemovableLine::TestSame) {
                trace.report_condition("test-same", gap == 0).read("pos", k);
                if gap == 0 {
                    return trace
                        .check(|| self.describe_comparison(k, row))
                        .return_value("same", false);
                }
            }
            if self.runs_line(RemovableLine::TestGap) {
                trace
                    .report_condition("test-gap", gap == row - k)
                    .check(|| self.describe_comparison(k, row));
                // Comparing a pair of queens counts as one read, whichever test does it.
                if !self.runs_line(RemovableLine::TestSame) {
                    trace.read("pos", k);
                }
                if gap == row - k {
                    return trace.return_value("diagonal", false);
                }
            }
        }
        trace.report_condition("earlier-loop", false).return_value("safe", true)
    }

    /// Finds the earliest placed queen that attacks the square being tested, and returns the
    /// direction of that attack.
    #[inline(always)]
    fn first_rejection_reason(&self, row: usize) -> RejectReasons {
        (0..row)
            .find_map(|k| self.attacking_board_line(k, row))
            .map_or(RejectReasons::NONE, RejectReasons::from)
    }

    #[inline(always)]
    fn attacking_board_line(&self, k: usize, row: usize) -> Option<BoardLine> {
        let earlier = usize::from(self.pos[k]);
        let later = usize::from(self.pos[row]);
        if earlier == later {
            if self.runs_line(RemovableLine::TestSame) {
                Some(self.setup.order.choice_line_kind())
            } else {
                None
            }
        } else if !self.runs_line(RemovableLine::TestGap) {
            None
        } else if earlier == later + (row - k) {
            Some(BoardLine::Rising)
        } else if earlier + (row - k) == later {
            Some(BoardLine::Falling)
        } else {
            None
        }
    }

    fn describe_comparison(&self, k: usize, row: usize) -> AttackCheck {
        let earlier = self.pos[k];
        let later = self.pos[row];
        let line = self.attacking_board_line(k, row);
        let text = if earlier == later && line.is_some() {
            format!("k={k}: {earlier} == {later}")
        } else {
            let sign = if line.is_some() { "==" } else { "!=" };
            format!("k={k}: |{earlier}-{later}| {sign} {row}-{k}")
        };
        AttackCheck { text, line, hit: line.is_some() }
    }
}
