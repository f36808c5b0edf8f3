//! Forward checking: each empty level keeps a set of free squares, and placing a queen removes the
//! squares that it attacks. `mrv` (minimum remaining values) is the same search, except that it
//! fills the level with the fewest free squares next.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{
    ArrayKind, ArraySnapshot, ElementValue, FlowchartStage, MachineState, TraceItem, TraceListener,
};
use crate::machine::{Machine, MachineSetup};
use crate::{Event, MAX_N, attack_mask, full_mask, set_bit_indices};

const FREE: &str = "free";

impl Machine for ForwardCheckingMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        if let Some(depth) = self.stack.pending_call_depth() {
            if depth > 0
                && !trace
                    .enter_stage(FlowchartStage::Test)
                    .branch("test-alive", self.wiped_out.is_none())
            {
                return self.stack.end_step(ResumePoint::Undo, Event::Wipeout(self.wiped_out?));
            }
            self.stack.call(&[("depth", depth.into())], trace);
            if trace.enter_stage(FlowchartStage::Last).branch("base-test", depth == self.setup.n) {
                trace.enter_stage(FlowchartStage::Report).run_line("report");
                return self.stack.end_step(ResumePoint::Return, Event::Solution);
            }
            let j = self.next_level.select(&self.free[depth]);
            trace.enter_stage(FlowchartStage::Next).run_line("pick").set_variable("j", j);
            self.stack.start_loop(j, self.free[depth].squares[j], trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(j, i) => {
                let event = Event::Place(self.setup.square(j, i));
                trace.set_variable("j", j).set_variable("i", i);
                trace
                    .enter_stage(FlowchartStage::Place)
                    .run_line("choose")
                    .write("pos", j, i as u32)
                    .event(event);
                self.pos[j] = i as u8;
                trace.run_line("copy").run_line("drop").mark_unused(FREE, j);
                self.wiped_out = self.remove_attacked_squares(
                    j,
                    i,
                    trace.enter_stage(FlowchartStage::Test).run_line("look-ahead"),
                );
                trace.set_variable("alive", self.wiped_out.is_none());
                self.stack.end_step(ResumePoint::Placed, event)
            }
            NextAction::Undo(j, i) => {
                trace.run_line("undo").mark_unused("pos", j);
                if let Some(level) = self.wiped_out.take() {
                    trace.report(TraceItem::WipedOut(level));
                }
                // Undoing a placement discards the reduced sets of free squares, so report the sets
                // from before the placement again.
                let free = &self.free[self.stack.depth()];
                for k in set_bit_indices(free.empty) {
                    trace.write(FREE, k, free.squares[k]);
                }
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    fn state(&self) -> MachineState {
        let filled = self.stack.filled_levels_mask();
        let free = &self.free[filled.count_ones() as usize];
        let element = |k: usize| {
            if free.empty >> k & 1 == 1 {
                ElementValue::Value(free.squares[k])
            } else {
                ElementValue::Unused
            }
        };
        let cells = (0..self.setup.n).map(element).collect();
        let arrays = vec![
            ArraySnapshot::from_pos("j", self.choices_by_level(), filled),
            ArraySnapshot {
                name: FREE.into(),
                index: "k",
                kind: ArrayKind::FreeSquares,
                elements: cells,
            },
        ];
        let locals = |_, j: usize, i: usize| vec![("j", j.into()), ("i", i.into())];
        self.stack.state(arrays, |depth| vec![("depth", depth.into())], locals)
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

/// The rule for choosing which empty level to fill next.
#[derive(Clone, Copy)]
pub enum LevelSelection {
    First,
    /// Chooses the level with the fewest free squares, or the first such level if there is a tie.
    Fewest,
}

impl LevelSelection {
    #[inline(always)]
    fn select(self, free: &FreeSquaresByLevel) -> usize {
        let level = match self {
            LevelSelection::First => set_bit_indices(free.empty).next(),
            LevelSelection::Fewest => {
                set_bit_indices(free.empty).min_by_key(|&k| free.squares[k].count_ones())
            }
        };
        level.expect("the base case has been ruled out")
    }

    /// Returns a solution's choices in the order in which the search makes them. Comparing these
    /// lists tells which of two solutions is found first.
    pub fn choices_in_search_order(self, pos: &[u8]) -> Vec<u8> {
        let all = full_mask(pos.len());
        let mut free = FreeSquaresByLevel { empty: all, squares: [all; MAX_N] };
        let mut ordered = Vec::new();
        while free.empty != 0 {
            let j = self.select(&free);
            ordered.push(pos[j]);
            free.empty &= !(1 << j);
            for k in set_bit_indices(free.empty) {
                free.squares[k] &= !attack_mask(1 << pos[j], k.abs_diff(j));
            }
        }
        ordered
    }
}

#[derive(Clone, Copy)]
struct FreeSquaresByLevel {
    /// `empty` is a mask of the levels that have no queen, and `squares` has a mask of the free
    /// squares for each of those levels.
    empty: u32,
    squares: [u32; MAX_N],
}

#[derive(Clone)]
pub struct ForwardCheckingMachine {
    setup: MachineSetup,
    next_level: LevelSelection,
    stack: CallStack,
    /// The free squares that were passed to each recursive call, indexed by depth.
    free: Vec<FreeSquaresByLevel>,
    pos: [u8; MAX_N],
    /// The level that the newest queen has left without a free square, if there is one.
    wiped_out: Option<usize>,
}

impl ForwardCheckingMachine {
    pub fn new(setup: MachineSetup, next_level: LevelSelection) -> ForwardCheckingMachine {
        let free = vec![
            FreeSquaresByLevel { empty: full_mask(setup.n), squares: setup.open };
            setup.n + 1
        ];
        let stack = CallStack::new(setup.order);
        ForwardCheckingMachine { setup, next_level, stack, free, pos: [0; MAX_N], wiped_out: None }
    }

    /// Computes the free squares for the next call. Stops at the first level that has no free
    /// square left, and returns that level.
    #[inline(always)]
    fn remove_attacked_squares(
        &mut self,
        j: usize,
        i: usize,
        trace: &mut impl TraceListener,
    ) -> Option<usize> {
        let depth = self.stack.depth();
        self.free[depth + 1] = self.free[depth];
        let remaining = &mut self.free[depth + 1];
        remaining.empty &= !(1 << j);
        trace.call("strike", &[("j", j.into()), ("i", i.into())]);
        for k in set_bit_indices(remaining.empty) {
            let gap = k.abs_diff(j);
            let before = remaining.squares[k];
            remaining.squares[k] &= !attack_mask(1 << i, gap);
            trace
                .report_condition("strike-loop", true)
                .clear_locals()
                .set_variable("k", k)
                .run_line("gap")
                .set_variable("gap", gap);
            trace.run_line("remove").write(FREE, k, remaining.squares[k]);
            trace.report(TraceItem::RemoveSquares(k, before ^ remaining.squares[k]));
            for _ in 0..before.count_ones() {
                trace.read(FREE, k);
            }
            if trace.branch("test-empty", remaining.squares[k] == 0) {
                trace.return_value("wiped", false);
                return Some(k);
            }
        }
        trace.report_condition("strike-loop", false).return_value("alive", true);
        None
    }
}
