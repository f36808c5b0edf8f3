//! Brute force: the search builds every full board, and only then checks it for attacks.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{ArraySnapshot, AttackCheck, FlowchartStage, MachineState, TraceListener};
use crate::machine::{Machine, MachineSetup};
use crate::{Event, MAX_N, RejectReasons, full_mask};

impl Machine for BruteForceMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        if let Some(j) = self.stack.pending_call_depth() {
            self.stack.call(&[("j", j.into())], trace);
            if trace.enter_stage(FlowchartStage::Last).branch("base-test", j == self.setup.n) {
                if !self.is_valid(trace.enter_stage(FlowchartStage::Report).run_line("test-board"))
                {
                    return self.stack.end_step(ResumePoint::Return, Event::Discard);
                }
                trace.run_line("report");
                return self.stack.end_step(ResumePoint::Return, Event::Solution);
            }
            self.stack.start_loop(j, full_mask(self.setup.n), trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                let square = self.setup.square(j, i);
                trace.set_variable("i", i);
                if self.setup.is_blocked(j, i) {
                    return Some(Event::Reject(square, RejectReasons::BLOCKED));
                }
                trace
                    .enter_stage(FlowchartStage::Place)
                    .run_line("choose")
                    .write("pos", j, i as u32);
                self.pos[j] = i as u8;
                self.stack.end_step(ResumePoint::Placed, Event::Place(square))
            }
            NextAction::Undo(j, i) => {
                trace.mark_unused("pos", j);
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    fn state(&self) -> MachineState {
        let arrays = vec![ArraySnapshot::from_pos(
            "j",
            self.choices_by_level(),
            self.stack.filled_levels_mask(),
        )];
        self.stack.state(arrays, |j| vec![("j", j.into())], |_, _, i| vec![("i", i.into())])
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

#[derive(Clone)]
pub struct BruteForceMachine {
    setup: MachineSetup,
    stack: CallStack,
    pos: [u8; MAX_N],
}

impl BruteForceMachine {
    pub fn new(setup: MachineSetup) -> BruteForceMachine {
        BruteForceMachine { setup, stack: CallStack::new(setup.order), pos: [0; MAX_N] }
    }

    #[inline(always)]
    fn is_valid(&self, trace: &mut impl TraceListener) -> bool {
        trace.call("valid", &[]);
        for b in 1..self.setup.n {
            trace.report_condition("later-loop", true).clear_locals().set_variable("b", b);
            for a in 0..b {
                let gap = usize::from(self.pos[b].abs_diff(self.pos[a]));
                trace.report_condition("earlier-loop", true).set_variable("a", a);
                trace.run_line("gap").read("pos", b).read("pos", a).set_variable("gap", gap);
                if trace.branch("test-pair", gap == 0 || gap == b - a) {
                    trace.check(|| self.describe_attack(a, b));
                    return trace.return_value("invalid", false);
                }
            }
            trace.report_condition("earlier-loop", false);
        }
        trace.report_condition("later-loop", false).return_value("all-valid", true)
    }

    fn describe_attack(&self, a: usize, b: usize) -> AttackCheck {
        let queen = |level: usize| self.setup.square(level, self.pos[level].into());
        let gap = self.pos[b].abs_diff(self.pos[a]);
        let text = format!("|pos[{b}] - pos[{a}]| = {gap},  {b}-{a} = {}", b - a);
        AttackCheck { text, line: queen(a).board_line_to(queen(b)), hit: true }
    }
}
