//! A typical beginner's wrong answer: fill the board in reading order and never backtrack. The
//! search looks only `reach` squares along each line, so it also reports invalid boards.

use crate::describe::{
    Array, ArrayKind, Check, ElementValue, Listener, Local, Stage, State, local,
};
use crate::machine::{Machine, Setup};
use crate::{Event, RejectReasons, Square};

impl Machine for Greedy {
    #[inline]
    fn step(&mut self, trace: &mut impl Listener) -> Option<Event> {
        let n = self.n;
        if self.phase == Phase::Reported {
            trace.stage(Stage::Report).line("stop");
            self.phase = Phase::Clearing;
        }
        if self.phase == Phase::Clearing {
            trace.stage(Stage::Remove).test("clear-loop", !self.queens.is_empty()).clear_locals();
            if let Some(queen) = self.queens.pop() {
                trace.line("undo").mark_unused("queens", self.queens.len());
                return Some(Event::Unplace(queen));
            }
            trace.stage(Stage::Return).leave("search-end");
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
                .stage(Stage::Descend)
                .call("search", &self.arguments())
                .set_caption("place-first");
            self.next = self.start;
        } else if self.phase == Phase::Placed
            && trace.stage(Stage::Last).branch("end-test", self.queens.len() == n)
        {
            trace.stage(Stage::Report).line("report");
            self.phase = Phase::Reported;
            return Some(Event::Solution);
        }
        if !trace.stage(Stage::Next).branch("loop", self.next < n * n) {
            self.phase = Phase::Clearing;
            return Some(Event::Discard);
        }
        Some(self.try_next_square(trace))
    }

    fn state(&self) -> State {
        let mut cells = vec![ElementValue::Unused; self.n];
        for (element, &queen) in cells.iter_mut().zip(&self.queens) {
            *element = ElementValue::Value(self.reading_order_index(queen) as u32);
        }
        let arrays = vec![Array {
            name: "queens".into(),
            index: "",
            kind: ArrayKind::Squares,
            elements: cells,
        }];
        let mut state = State { arrays, ..State::default() };
        if self.phase != Phase::Start {
            let locals = [("square", (self.next - 1).into())];
            state.calls.push(local::describe_call("search", &self.arguments(), &locals, "loop"));
        }
        state
    }

    fn pos(&self) -> &[u8] {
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
pub struct Greedy {
    n: usize,
    reach: usize,
    /// The square at which this attempt started. Squares are numbered in reading order.
    start: usize,
    next: usize,
    queens: Vec<Square>,
    phase: Phase,
}

impl Greedy {
    pub fn new(setup: Setup) -> Greedy {
        Greedy { n: setup.n, reach: 1, start: 0, next: 0, queens: Vec::new(), phase: Phase::Start }
    }

    fn arguments(&self) -> [Local; 2] {
        [("reach", self.reach.into()), ("start", self.start.into())]
    }

    fn reading_order_index(&self, square: Square) -> usize {
        square.row * self.n + square.col
    }

    #[inline]
    fn try_next_square(&mut self, trace: &mut impl Listener) -> Event {
        let square = Square { row: self.next / self.n, col: self.next % self.n };
        trace.set("square", self.next).visit(square);
        self.next += 1;
        if self.is_attacked_nearby(square, trace.stage(Stage::Test).line("test-near")) {
            trace.line("skip");
            self.phase = Phase::Scanning;
            let in_reach =
                self.queens.iter().copied().filter(|queen| queen.distance(square) <= self.reach);
            return Event::Reject(square, RejectReasons::from_attackers(square, in_reach));
        }
        trace.stage(Stage::Place).line("choose");
        trace.write("queens", self.queens.len(), self.reading_order_index(square) as u32);
        self.queens.push(square);
        self.phase = Phase::Placed;
        Event::Place(square)
    }

    #[inline]
    fn is_attacked_nearby(&self, square: Square, trace: &mut impl Listener) -> bool {
        let Square { row, col } = square;
        let reach = self.reach;
        trace.call("near", &[("row", row.into()), ("col", col.into()), ("reach", reach.into())]);
        for (index, &queen) in self.queens.iter().enumerate() {
            let dy = queen.row.abs_diff(row);
            let dx = queen.col.abs_diff(col);
            trace
                .test("queen-loop", true)
                .clear_locals()
                .set("queen", self.reading_order_index(queen));
            trace.read("queens", index).line("dy").set("dy", dy).line("dx").set("dx", dx);
            let comparison = |hit| {
                let text = format!("queens[{index}]: dy = {dy}, dx = {dx}");
                Check { text, line: queen.line_to(square), hit }
            };
            if trace.branch("test-reach", dy > reach || dx > reach) {
                trace.check(|| comparison(false)).line("too-far");
                continue;
            }
            let hit = dy == 0 || dx == 0 || dy == dx;
            trace.test("test-lines", hit).check(|| comparison(hit));
            if hit {
                return trace.return_value("hit", true);
            }
        }
        trace.test("queen-loop", false).return_value("clear", false)
    }
}
