//! The `flags` algorithm with only its first flag array, which solves the puzzle for rooks.

use super::flag_arrays::{FLAG, FlagArrays};
use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{
    ArrayKind, ArraySnapshot, FlowchartStage, MachineState, RejectionCause, TraceListener,
};
use crate::machine::{Machine, MachineSetup};
use crate::{Event, MAX_N, RejectReasons, Square, full_mask};

impl Machine for RooksMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        if self.stack.resume == ResumePoint::Start {
            self.set_rook(0, trace);
        } else if self.stack.resume == ResumePoint::Placed {
            let (j, _) = self.stack.current_level_and_choice();
            if trace.enter_stage(FlowchartStage::Last).branch("end-test", j == self.setup.n - 1) {
                trace.enter_stage(FlowchartStage::Report).run_line("report");
                return self.stack.end_step(ResumePoint::Undo, Event::Solution);
            }
            self.set_rook(j + 1, trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                let square = self.setup.square(j, i);
                trace.set_variable("i", i);
                if self.setup.is_blocked(j, i) {
                    return Some(Event::Reject(square, RejectReasons::BLOCKED));
                }
                trace
                    .enter_stage(FlowchartStage::Test)
                    .report_condition("test-straight", self.flag[i])
                    .read(FLAG, i);
                if self.flag[i] {
                    trace.run_line("skip-straight");
                    return Some(Event::Reject(square, self.setup.order.choice_line_kind().into()));
                }
                trace
                    .enter_stage(FlowchartStage::Place)
                    .run_line("choose")
                    .event(Event::Place(square));
                trace.write("pos", j, i as u32).run_line("mark-straight").write(FLAG, i, 1);
                self.pos[j] = i as u8;
                self.flag[i] = true;
                self.stack.end_step(ResumePoint::Placed, Event::Place(square))
            }
            NextAction::Undo(j, i) => {
                trace.run_line("undo").write(FLAG, i, 0).mark_unused("pos", j);
                self.flag[i] = false;
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    fn state(&self) -> MachineState {
        let holds = ArrayKind::Flags(self.setup.order.choice_line_kind());
        let flags = &self.flag[..self.setup.n];
        let arrays = vec![
            ArraySnapshot::from_pos("j", self.choices_by_level(), self.stack.filled_levels_mask()),
            ArraySnapshot::from_bits(FLAG, "i", holds, flags.iter().copied()),
        ];
        self.stack.state(arrays, |j| vec![("j", j.into())], |_, _, i| vec![("i", i.into())])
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

#[derive(Clone)]
pub struct RooksMachine {
    setup: MachineSetup,
    stack: CallStack,
    pos: [u8; MAX_N],
    flag: [bool; MAX_N],
}

impl RooksMachine {
    pub fn new(setup: MachineSetup) -> RooksMachine {
        RooksMachine {
            setup,
            stack: CallStack::new(setup.order),
            pos: [0; MAX_N],
            flag: [false; MAX_N],
        }
    }

    #[inline(always)]
    fn set_rook(&mut self, j: usize, trace: &mut impl TraceListener) {
        self.stack.call(&[("j", j.into())], trace);
        self.stack.start_loop(j, full_mask(self.setup.n), trace);
    }
}
