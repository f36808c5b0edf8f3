//! Forward checking: each empty level keeps its free squares, and a queen strikes out those that
//! she attacks. `mrv` is the same search, taking next the level with the fewest.

use super::stack::{CallStack, Next, Resume};
use crate::describe::{Array, Content, Holds, Listener, Note, Stage, State};
use crate::machine::{Machine, Setup};
use crate::{Event, MAX_N, attack_mask, choices, full_mask};

const FREE: &str = "free";

impl Machine for Forward {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl Listener) -> Option<Event> {
        if let Some(depth) = self.stack.next_call() {
            if depth > 0 && !trace.stage(Stage::Test).branch("test-alive", self.wiped.is_none()) {
                return self.stack.pause(Resume::Undo, Event::Wipeout(self.wiped?));
            }
            self.stack.call(&[("depth", depth.into())], trace);
            if trace.stage(Stage::Last).branch("base-test", depth == self.setup.n) {
                trace.stage(Stage::Report).line("report");
                return self.stack.pause(Resume::Return, Event::Solution);
            }
            let j = self.pick.level(&self.free[depth]);
            trace.stage(Stage::Next).line("pick").set("j", j);
            self.stack.start_loop(j, self.free[depth].squares[j], trace);
        }
        match self.stack.next(trace)? {
            Next::Try(j, i) => {
                let event = Event::Place(self.setup.square(j, i));
                trace.set("j", j).set("i", i);
                trace.stage(Stage::Place).line("choose").write("pos", j, i as u32).event(event);
                self.pos[j] = i as u8;
                trace.line("copy").line("drop").forget(FREE, j);
                self.wiped = self.strike(j, i, trace.stage(Stage::Test).line("look-ahead"));
                trace.set("alive", self.wiped.is_none());
                self.stack.pause(Resume::Placed, event)
            }
            Next::Undo(j, i) => {
                trace.line("undo").forget("pos", j);
                if let Some(level) = self.wiped.take() {
                    trace.note(Note::WipedOut(level));
                }
                // The copy is dropped, and this call's own squares are as they were.
                let free = &self.free[self.stack.depth()];
                for k in choices(free.empty) {
                    trace.write(FREE, k, free.squares[k]);
                }
                Some(Event::Unplace(self.setup.square(j, i)))
            }
        }
    }

    fn state(&self) -> State {
        let filled = self.stack.filled_levels();
        let free = &self.free[filled.count_ones() as usize];
        let cell = |k: usize| {
            if free.empty >> k & 1 == 1 { Content::Value(free.squares[k]) } else { Content::Unused }
        };
        let cells = (0..self.setup.n).map(cell).collect();
        let arrays = vec![
            Array::choices("j", self.pos(), filled),
            Array { name: FREE.into(), index: "k", holds: Holds::FreeSquares, cells },
        ];
        let locals = |_, j: usize, i: usize| vec![("j", j.into()), ("i", i.into())];
        self.stack.state(arrays, |depth| vec![("depth", depth.into())], locals)
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

/// Which empty level a call takes.
#[derive(Clone, Copy)]
pub enum NextLevel {
    First,
    /// The first of those with the fewest free squares.
    Fewest,
}

impl NextLevel {
    #[inline(always)]
    fn level(self, free: &Free) -> usize {
        let level = match self {
            NextLevel::First => choices(free.empty).next(),
            NextLevel::Fewest => choices(free.empty).min_by_key(|&k| free.squares[k].count_ones()),
        };
        level.expect("the base case has been ruled out")
    }

    /// The choices of a solution in the order in which they are made, by which solutions are found
    /// one before another.
    pub fn choices_made(self, pos: &[u8]) -> Vec<u8> {
        let all = full_mask(pos.len());
        let (mut free, mut made) = (Free { empty: all, squares: [all; MAX_N] }, Vec::new());
        while free.empty != 0 {
            let j = self.level(&free);
            made.push(pos[j]);
            free.empty &= !(1 << j);
            for k in choices(free.empty) {
                free.squares[k] &= !attack_mask(1 << pos[j], k.abs_diff(j));
            }
        }
        made
    }
}

#[derive(Clone, Copy)]
struct Free {
    /// A mask of the levels that have no queen, and for each of them a mask of its squares.
    empty: u32,
    squares: [u32; MAX_N],
}

#[derive(Clone)]
pub struct Forward {
    setup: Setup,
    pick: NextLevel,
    stack: CallStack,
    /// The argument of each call.
    free: Vec<Free>,
    pos: [u8; MAX_N],
    /// The level that the newest queen has left with no square.
    wiped: Option<usize>,
}

impl Forward {
    pub fn new(setup: Setup, pick: NextLevel) -> Forward {
        let free = vec![Free { empty: full_mask(setup.n), squares: setup.open }; setup.n + 1];
        let stack = CallStack::new(setup.order);
        Forward { setup, pick, stack, free, pos: [0; MAX_N], wiped: None }
    }

    /// Makes the next call's squares, up to the first level that has none left.
    #[inline(always)]
    fn strike(&mut self, j: usize, i: usize, trace: &mut impl Listener) -> Option<usize> {
        let depth = self.stack.depth();
        self.free[depth + 1] = self.free[depth];
        let left = &mut self.free[depth + 1];
        left.empty &= !(1 << j);
        trace.call("strike", &[("j", j.into()), ("i", i.into())]);
        for k in choices(left.empty) {
            let (gap, before) = (k.abs_diff(j), left.squares[k]);
            left.squares[k] &= !attack_mask(1 << i, gap);
            trace.test("strike-loop", true).clear_locals().set("k", k).line("gap").set("gap", gap);
            trace.line("remove").write(FREE, k, left.squares[k]);
            trace.note(Note::Strike(k, before ^ left.squares[k]));
            for _ in 0..before.count_ones() {
                trace.read(FREE, k);
            }
            if trace.branch("test-empty", left.squares[k] == 0) {
                trace.answer("wiped", false);
                return Some(k);
            }
        }
        trace.test("strike-loop", false).answer("alive", true);
        None
    }
}
