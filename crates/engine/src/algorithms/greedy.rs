//! A learner's wrong answer: fill the board in reading order and never take one queen back.
//! It looks only `reach` squares along each line, so it also claims boards that are false.

use crate::describe::{Array, Check, Content, Holds, Listener, Local, Stage, State, local};
use crate::machine::{Machine, Setup};
use crate::{Event, Reasons, Square};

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
                trace.line("undo").forget("queens", self.queens.len());
                return Some(Event::Unplace(queen));
            }
            trace.stage(Stage::Return).leave("search-end");
            if self.reach == n && self.start + 1 == n * n {
                return None;
            }
            self.start = (self.start + 1) % (n * n);
            self.reach += usize::from(self.start == 0);
            self.phase = Phase::Start;
        }
        if self.phase == Phase::Start {
            trace.stage(Stage::Descend).call("search", &self.arguments()).remark("place-first");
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
        let mut cells = vec![Content::Unused; self.n];
        for (cell, &queen) in cells.iter_mut().zip(&self.queens) {
            *cell = Content::Value(self.number(queen) as u32);
        }
        let arrays = vec![Array { name: "queens".into(), index: "", holds: Holds::Squares, cells }];
        let mut state = State { arrays, ..State::default() };
        if self.phase != Phase::Start {
            let locals = [("square", (self.next - 1).into())];
            state.calls.push(local::call("search", &self.arguments(), &locals, "loop"));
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
    Looking,
    Placed,
    Reported,
    /// The attempt is over, and its queens are coming off.
    Clearing,
}

#[derive(Clone)]
pub struct Greedy {
    n: usize,
    reach: usize,
    /// Squares are numbered in reading order.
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

    fn number(&self, square: Square) -> usize {
        square.row * self.n + square.col
    }

    #[inline]
    fn try_next_square(&mut self, trace: &mut impl Listener) -> Event {
        let square = Square { row: self.next / self.n, col: self.next % self.n };
        trace.set("square", self.next).visit(square);
        self.next += 1;
        if self.near(square, trace.stage(Stage::Test).line("test-near")) {
            trace.line("skip");
            self.phase = Phase::Looking;
            let in_reach =
                self.queens.iter().copied().filter(|queen| queen.distance(square) <= self.reach);
            return Event::Reject(square, Reasons::against(square, in_reach));
        }
        trace.stage(Stage::Place).line("choose");
        trace.write("queens", self.queens.len(), self.number(square) as u32);
        self.queens.push(square);
        self.phase = Phase::Placed;
        Event::Place(square)
    }

    #[inline]
    fn near(&self, square: Square, trace: &mut impl Listener) -> bool {
        let (Square { row, col }, reach) = (square, self.reach);
        trace.call("near", &[("row", row.into()), ("col", col.into()), ("reach", reach.into())]);
        for (index, &queen) in self.queens.iter().enumerate() {
            let (dy, dx) = (queen.row.abs_diff(row), queen.col.abs_diff(col));
            trace.test("queen-loop", true).clear_locals().set("queen", self.number(queen));
            trace.read("queens", index).line("dy").set("dy", dy).line("dx").set("dx", dx);
            let compared = |hit| {
                let text = format!("queens[{index}]: dy = {dy}, dx = {dx}");
                Check { text, line: queen.line_to(square), hit }
            };
            if trace.branch("test-reach", dy > reach || dx > reach) {
                trace.check(|| compared(false)).line("too-far");
                continue;
            }
            let hit = dy == 0 || dx == 0 || dy == dx;
            trace.test("test-lines", hit).check(|| compared(hit));
            if hit {
                return trace.answer("hit", true);
            }
        }
        trace.test("queen-loop", false).answer("clear", false)
    }
}
