//! Backtracking with bitmasks. Three masks give all the free squares of a level at once, so no
//! square is ever rejected.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{Array, ArrayKind, ElementValue, Listener, Local, Stage, State};
use crate::machine::{Machine, Setup};
use crate::{BoardLine, Event, MAX_N, Masks, full_mask};

impl Machine for Bitmask {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl Listener) -> Option<Event> {
        if let Some(j) = self.stack.pending_call_depth() {
            if j > 0 {
                let next = self.masks[j - 1].after_placing(self.pos[j - 1].into());
                trace.stage(Stage::Descend).line("up").set("up", next.rising);
                trace.line("down").set("down", next.falling);
                self.masks[j] = next;
            }
            self.stack.call(&self.arguments(j), trace);
            if trace.stage(Stage::Last).branch("base-test", j == self.setup.n) {
                trace.stage(Stage::Report).line("report");
                return self.stack.end_step(ResumePoint::Return, Event::Solution);
            }
            let free = self.find_and_trace_free_squares(j, trace);
            self.stack.start_loop(j, free, trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                trace.set("free", self.free_squares_mask(j) >> i << i);
                trace.stage(Stage::Place).line("lowest").set("bit", 1u32 << i);
                trace.line("take").set("free", self.free_squares_after(j, i));
                trace.line("choose").write("pos", j, i as u32);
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

    fn state(&self) -> State {
        let lines = [
            Some(self.setup.order.choice_line_kind()),
            Some(BoardLine::Rising),
            Some(BoardLine::Falling),
            None,
        ];
        let mut arrays = vec![Array::from_pos("j", self.pos(), self.stack.filled_levels_mask())];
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
            arrays.push(Array {
                name: name.into(),
                index: "j",
                kind: ArrayKind::Masks(lines[kind]),
                elements: cells,
            });
        }
        let locals = |_, j, i| {
            vec![("free", self.free_squares_after(j, i).into()), ("bit", (1u32 << i).into())]
        };
        self.stack.state(arrays, |j| self.arguments(j).to_vec(), locals)
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

const MASK_NAMES: [&str; 4] = ["used", "rising", "falling", "free"];

#[derive(Clone)]
pub struct Bitmask {
    setup: Setup,
    stack: CallStack,
    /// The masks that were passed to each recursive call, indexed by depth.
    masks: [Masks; MAX_N + 1],
    pos: [u8; MAX_N],
}

impl Bitmask {
    pub fn new(setup: Setup) -> Bitmask {
        let masks = [Masks::default(); MAX_N + 1];
        Bitmask { setup, stack: CallStack::new(setup.order), masks, pos: [0; MAX_N] }
    }

    #[inline(always)]
    fn arguments(&self, j: usize) -> [Local; 4] {
        let Masks { used, rising, falling } = self.masks[j];
        [
            ("j", j.into()),
            ("used", used.into()),
            ("rising", rising.into()),
            ("falling", falling.into()),
        ]
    }

    #[inline(always)]
    fn find_and_trace_free_squares(&self, j: usize, trace: &mut impl Listener) -> u32 {
        let [used, rising, falling, free] = self.masks_at_call_start(j);
        trace.stage(Stage::Test).line("attacked").set("attacked", used | rising | falling);
        for (name, mask) in [("used", used), ("rising", rising), ("falling", falling)] {
            trace.write(name, j, mask).read(name, j);
        }
        trace.line("free").set("free", free).write("free", j, free);
        free
    }

    #[inline(always)]
    fn free_squares_mask(&self, j: usize) -> u32 {
        self.masks[j].free_squares(self.setup.open[j])
    }

    /// Returns the bits that remain in `free` after the loop has taken bit `i` and every lower bit.
    #[inline(always)]
    fn free_squares_after(&self, j: usize, i: usize) -> u32 {
        self.free_squares_mask(j) & !full_mask(i + 1)
    }

    /// Returns the masks at the start of the call for level `j`, in the order of [`MASK_NAMES`].
    #[inline(always)]
    fn masks_at_call_start(&self, j: usize) -> [u32; 4] {
        let Masks { used, rising, falling } = self.masks[j];
        [used, rising, falling, self.free_squares_mask(j)]
    }
}
