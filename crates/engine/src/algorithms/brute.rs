//! Brute force: the search builds every full board, and only then checks it for attacks.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{Array, Check, Listener, Stage, State};
use crate::machine::{Machine, Setup};
use crate::{Event, MAX_N, RejectReasons, full_mask};

impl Machine for Brute {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl Listener) -> Option<Event> {
        if let Some(j) = self.stack.pending_call_depth() {
            self.stack.call(&[("j", j.into())], trace);
            if trace.stage(Stage::Last).branch("base-test", j == self.setup.n) {
                if !self.is_valid(trace.stage(Stage::Report).line("test-board")) {
                    return self.stack.end_step(ResumePoint::Return, Event::Discard);
                }
                trace.line("report");
                return self.stack.end_step(ResumePoint::Return, Event::Solution);
            }
            self.stack.start_loop(j, full_mask(self.setup.n), trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                let square = self.setup.square(j, i);
                trace.set("i", i);
                if self.setup.is_blocked(j, i) {
                    return Some(Event::Reject(square, RejectReasons::BLOCKED));
                }
                trace.stage(Stage::Place).line("choose").write("pos", j, i as u32);
                self.pos[j] = i as u8;
                self.stack.end_step(ResumePoint::Placed, Event::Place(square))
            }
            NextAction::Undo(j, i) => {
                trace.mark_unused("pos", j);
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    fn state(&self) -> State {
        let arrays = vec![Array::from_pos("j", self.pos(), self.stack.filled_levels_mask())];
        self.stack.state(arrays, |j| vec![("j", j.into())], |_, _, i| vec![("i", i.into())])
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

#[derive(Clone)]
pub struct Brute {
    setup: Setup,
    stack: CallStack,
    pos: [u8; MAX_N],
}

impl Brute {
    pub fn new(setup: Setup) -> Brute {
        Brute { setup, stack: CallStack::new(setup.order), pos: [0; MAX_N] }
    }

    #[inline(always)]
    fn is_valid(&self, trace: &mut impl Listener) -> bool {
        trace.call("valid", &[]);
        for b in 1..self.setup.n {
            trace.test("later-loop", true).clear_locals().set("b", b);
            for a in 0..b {
                let gap = usize::from(self.pos[b].abs_diff(self.pos[a]));
                trace.test("earlier-loop", true).set("a", a);
                trace.line("gap").read("pos", b).read("pos", a).set("gap", gap);
                if trace.branch("test-pair", gap == 0 || gap == b - a) {
                    trace.check(|| self.describe_attack(a, b));
                    return trace.return_value("invalid", false);
                }
            }
            trace.test("earlier-loop", false);
        }
        trace.test("later-loop", false).return_value("all-valid", true)
    }

    fn describe_attack(&self, a: usize, b: usize) -> Check {
        let queen = |level: usize| self.setup.square(level, self.pos[level].into());
        let gap = self.pos[b].abs_diff(self.pos[a]);
        let text = format!("|pos[{b}] - pos[{a}]| = {gap},  {b}-{a} = {}", b - a);
        Check { text, line: queen(a).line_to(queen(b)), hit: true }
    }
}
