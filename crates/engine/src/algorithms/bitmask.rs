//! Backtracking with bitmasks. Three masks give all the free squares of a level at once, so no
//! square is ever rejected.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{
    ArrayKind, ArraySnapshot, ElementValue, FlowchartStage, MachineState, ReportedVariable,
    TraceListener,
};
use crate::machine::{Machine, MachineSetup};
use crate::{AttackMasks, BoardLine, Event, MAX_N, full_mask};

impl Machine for BitmaskMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        if let Some(j) = self.stack.pending_call_depth() {
            if j > 0 {
                let next = self.masks[j - 1].after_placing(self.pos[j - 1].into());
                trace
                    .enter_stage(FlowchartStage::Descend)
                    .run_line("up")
                    .set_variable("up", next.rising);
                trace.run_line("down").set_variable("down", next.falling);
                self.masks[j] = next;
            }
            self.stack.call(&self.arguments(j), trace);
            if trace.enter_stage(FlowchartStage::Last).branch("base-test", j == self.setup.n) {
                trace.enter_stage(FlowchartStage::Report).run_line("report");
                return self.stack.end_step(ResumePoint::Return, Event::Solution);
            }
            let free = self.find_and_trace_free_squares(j, trace);
            self.stack.start_loop(j, free, trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                trace.set_variable("free", self.free_squares_mask(j) >> i << i);
                trace
                    .enter_stage(FlowchartStage::Place)
                    .run_line("lowest")
                    .set_variable("bit", 1u32 << i);
                trace.run_line("take").set_variable("free", self.free_squares_after_choice(j, i));
                trace.run_line("choose").write("pos", j, i as u32);
                self.pos[j] = i as u8;
                self.stack.end_step(ResumePoint::Placed, Event::Place(self.setup.square(j, i)))
            }
            NextAction::Undo(j, i) => {
                trace.mark_unused("pos", j);
                if j + 1 < self.setup.n {
                    for name in MASK_NAMES {
                        trace.mark_unused(name, j + 1);
                    }
                }
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    fn state(&self) -> MachineState {
        let lines = [
            Some(self.setup.order.choice_line_kind()),
            Some(BoardLine::Rising),
            Some(BoardLine::Falling),
            None,
        ];
        let mut arrays = vec![ArraySnapshot::from_pos(
            "j",
            self.choices_by_level(),
            self.stack.filled_levels_mask(),
        )];
        for (kind, name) in MASK_NAMES.into_iter().enumerate() {
            let is_open = |j: usize| self.stack.started_levels_mask() >> j & 1 == 1;
            let element = |j| {
                if is_open(j) {
                    ElementValue::Value(self.masks_at_call_start(j)[kind])
                } else {
                    ElementValue::Unused
                }
            };
            let cells = (0..self.setup.n).map(element).collect();
            arrays.push(ArraySnapshot {
                name: name.into(),
                index: "j",
                kind: ArrayKind::Masks(lines[kind]),
                elements: cells,
            });
        }
        let locals = |_, j, i| {
            vec![("free", self.free_squares_after_choice(j, i).into()), ("bit", (1u32 << i).into())]
        };
        self.stack.state(arrays, |j| self.arguments(j).to_vec(), locals)
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

const MASK_NAMES: [&str; 4] = ["used", "rising", "falling", "free"];

#[derive(Clone)]
pub struct BitmaskMachine {
    setup: MachineSetup,
    stack: CallStack,
    /// The masks that were passed to each recursive call, indexed by depth.
    masks: [AttackMasks; MAX_N + 1],
    pos: [u8; MAX_N],
}

impl BitmaskMachine {
    pub fn new(setup: MachineSetup) -> BitmaskMachine {
        let masks = [AttackMasks::default(); MAX_N + 1];
        BitmaskMachine { setup, stack: CallStack::new(setup.order), masks, pos: [0; MAX_N] }
    }

    #[inline(always)]
    fn arguments(&self, j: usize) -> [ReportedVariable; 4] {
        let AttackMasks { used, rising, falling } = self.masks[j];
        [
            ("j", j.into()),
            ("used", used.into()),
            ("rising", rising.into()),
            ("falling", falling.into()),
        ]
    }

    #[inline(always)]
    fn find_and_trace_free_squares(&self, j: usize, trace: &mut impl TraceListener) -> u32 {
        let [used, rising, falling, free] = self.masks_at_call_start(j);
        trace
            .enter_stage(FlowchartStage::Test)
            .run_line("attacked")
            .set_variable("attacked", used | rising | falling);
        for (name, mask) in [("used", used), ("rising", rising), ("falling", falling)] {
            trace.write(name, j, mask).read(name, j);
        }
        trace.run_line("free").set_variable("free", free).write("free", j, free);
        free
    }

    #[inline(always)]
    fn free_squares_mask(&self, j: usize) -> u32 {
        self.masks[j].free_squares(self.setup.open[j])
    }

    /// Returns the bits that remain in `free` after the loop has taken bit `i` and every lower bit.
    #[inline(always)]
    fn free_squares_after_choice(&self, j: usize, i: usize) -> u32 {
        self.free_squares_mask(j) & !full_mask(i + 1)
    }

    /// Returns the masks at the start of the call for level `j`, in the order of [`MASK_NAMES`].
    #[inline(always)]
    fn masks_at_call_start(&self, j: usize) -> [u32; 4] {
        let AttackMasks { used, rising, falling } = self.masks[j];
        [used, rising, falling, self.free_squares_mask(j)]
    }
}
