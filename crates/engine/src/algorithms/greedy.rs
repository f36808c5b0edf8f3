//! A typical beginner's wrong answer: fill the board in reading order and never backtrack. The
//! search looks only `reach` squares along each line, so it also reports invalid boards.

use crate::describe::{
    ArrayKind, ArraySnapshot, AttackCheck, ElementValue, FlowchartStage, MachineState,
    ReportedVariable, TraceListener, local,
};
use crate::machine::{Machine, MachineSetup};
use crate::{Event, RejectReasons, Square};

impl Machine for GreedyMachine {
    #[inline]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        let n = self.n;
        if self.phase == Phase::Reported {
            trace.enter_stage(FlowchartStage::Report).run_line("stop");
            self.phase = Phase::Clearing;
        }
        if self.phase == Phase::Clearing {
            trace
                .enter_stage(FlowchartStage::Remove)
                .report_condition("clear-loop", !self.queens.is_empty())
                .clear_locals();
            if let Some(queen) = self.queens.pop() {
                trace.run_line("undo").mark_unused("queens", self.queens.len());
                return Some(Event::Unplace(queen));
            }
            trace.enter_stage(FlowchartStage::Return).return_without_value("search-end");
            if self.reach == n && self.start + 1 == n * n {
                return None;
            }
            self.start = (self.start + 1) % (n * n);
            if self.start == 0 {
                self.reach += 1;
            }
            self.phase = Phase::Start;
        }
        if self.phase == Phase::Start {
            trace
                .enter_stage(FlowchartStage::Descend)
                .call("search", &self.arguments())
                .set_caption("place-first");
            self.next = self.start;
        } else if self.phase == Phase::Placed
            && trace.enter_stage(FlowchartStage::Last).branch("end-test", self.queens.len() == n)
        {
            trace.enter_stage(FlowchartStage::Report).run_line("report");
            self.phase = Phase::Reported;
            return Some(Event::Solution);
        }
        if !trace.enter_stage(FlowchartStage::Next).branch("loop", self.next < n * n) {
            self.phase = Phase::Clearing;
            return Some(Event::Discard);
        }
        Some(self.try_next_square(trace))
    }

    fn state(&self) -> MachineState {
        let mut cells = vec![ElementValue::Unused; self.n];
        for (element, &queen) in cells.iter_mut().zip(&self.queens) {
            *element = ElementValue::Value(self.reading_order_index(queen) as u32);
        }
        let arrays = vec![ArraySnapshot {
            name: "queens".into(),
            index: "",
            kind: ArrayKind::Squares,
            elements: cells,
        }];
        let mut state = MachineState { arrays, ..MachineState::default() };
        if self.phase != Phase::Start {
            let locals = [("square", (self.next - 1).into())];
            state.calls.push(local::describe_call("search", &self.arguments(), &locals, "loop"));
        }
        state
    }

    fn choices_by_level(&self) -> &[u8] {
        &[]
    }

    fn skip_subtree(&mut self) {}
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Start,
    Scanning,
    Placed,
    Reported,
    /// The attempt is over, and its queens are being removed.
    Clearing,
}

#[derive(Clone)]
pub struct GreedyMachine {
    n: usize,
    reach: usize,
    /// The square at which this attempt started. Squares are numbered in reading order.
    start: usize,
    next: usize,
    queens: Vec<Square>,
    phase: Phase,
}

impl GreedyMachine {
    pub fn new(setup: MachineSetup) -> GreedyMachine {
        GreedyMachine {
            n: setup.n,
            reach: 1,
            start: 0,
            next: 0,
            queens: Vec::new(),
            phase: Phase::Start,
        }
    }

    fn arguments(&self) -> [ReportedVariable; 2] {
        [("reach", self.reach.into()), ("start", self.start.into())]
    }

    fn reading_order_index(&self, square: Square) -> usize {
        square.row * self.n + square.col
    }

    #[inline]
    fn try_next_square(&mut self, trace: &mut impl TraceListener) -> Event {
        let square = Square { row: self.next / self.n, col: self.next % self.n };
        trace.set_variable("square", self.next).visit_square(square);
        self.next += 1;
        if self.is_attacked_nearby(
            square,
            trace.enter_stage(FlowchartStage::Test).run_line("test-near"),
        ) {
            trace.run_line("skip");
            self.phase = Phase::Scanning;
            let in_reach =
                self.queens.iter().copied().filter(|queen| queen.distance(square) <= self.reach);
            return Event::Reject(square, RejectReasons::from_attackers(square, in_reach));
        }
        trace.enter_stage(FlowchartStage::Place).run_line("choose");
        trace.write("queens", self.queens.len(), self.reading_order_index(square) as u32);
        self.queens.push(square);
        self.phase = Phase::Placed;
        Event::Place(square)
    }

    #[inline]
    fn is_attacked_nearby(&self, square: Square, trace: &mut impl TraceListener) -> bool {
        let Square { row, col } = square;
        let reach = self.reach;
        trace.call("near", &[("row", row.into()), ("col", col.into()), ("reach", reach.into())]);
        for (index, &queen) in self.queens.iter().enumerate() {
            let dy = queen.row.abs_diff(row);
            let dx = queen.col.abs_diff(col);
            trace
                .report_condition("queen-loop", true)
                .clear_locals()
                .set_variable("queen", self.reading_order_index(queen));
            trace
                .read("queens", index)
                .run_line("dy")
                .set_variable("dy", dy)
                .run_line("dx")
                .set_variable("dx", dx);
            let comparison = |hit| {
                let text = format!("queens[{index}]: dy = {dy}, dx = {dx}");
                AttackCheck { text, line: queen.board_line_to(square), hit }
            };
            if trace.branch("test-reach", dy > reach || dx > reach) {
                trace.check(|| comparison(false)).run_line("too-far");
                continue;
            }
            let hit = dy == 0 || dx == 0 || dy == dx;
            trace.report_condition("test-lines", hit).check(|| comparison(hit));
            if hit {
                return trace.return_value("hit", true);
            }
        }
        trace.report_condition("queen-loop", false).return_value("clear", false)
    }
}
