//! A machine at one step of its search, with all that the screen shows of that step.

use std::sync::Arc;

use super::algorithms::{Machine, Recorded, Stepper, with_stepper};
use super::count::{Allowance, Profile};
use super::{Algorithm, Event, Search, Square, Tree};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub steps: u64,
    pub tests: u64,
    pub placed: u64,
    pub removed: u64,
    pub solutions: u64,
}

/// A step to go to, known by what is true there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Step(u64),
    /// The report of this solution, counted from 1.
    Solution(u64),
    /// This `place` or `reject`, counted from 1.
    Test(u64),
    /// The first `unplace` after step `after` that leaves fewer than `depth` queens.
    Unplace {
        after: u64,
        depth: usize,
    },
}

impl Goal {
    pub const END: Goal = Goal::Step(u64::MAX);

    /// Whether stepping on from `run` is sure not to have missed this goal.
    pub(super) fn can_start_from(self, run: &Run) -> bool {
        let counters = run.counters();
        match self {
            Goal::Step(step) | Goal::Unplace { after: step, .. } => counters.steps <= step,
            Goal::Solution(number) => counters.solutions < number,
            Goal::Test(number) => counters.tests < number,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Arrived,
    /// The run ended before the goal.
    Ended,
}

/// What follows from the events alone, whichever machine gave them.
#[derive(Clone, Debug, Default)]
struct Record {
    counters: Counters,
    last: Option<Event>,
    /// Oldest first.
    queens: Vec<Square>,
    /// Only where the search has levels.
    tree: Option<Tree>,
    /// Only where they were asked for, since counting them takes time and rules out skipping.
    reads: Option<u64>,
}

impl Record {
    #[inline(always)]
    fn step(&mut self, stepper: &mut impl Stepper) -> Option<Event> {
        let event = stepper.step()?;
        if let Some(reads) = &mut self.reads {
            *reads += stepper.reads(event);
        }
        self.note(event);
        Some(event)
    }

    #[inline(always)]
    fn note(&mut self, event: Event) {
        self.counters.steps += 1;
        self.last = Some(event);
        match event {
            Event::Reject(..) => self.counters.tests += 1,
            Event::Place(square) => {
                if let Some(tree) = &mut self.tree {
                    tree.enter(square, &self.counters);
                }
                self.counters.tests += 1;
                self.counters.placed += 1;
                // Only a run with no tree can be a recorded one, which may break any rule.
                if self.tree.is_some() || !self.queens.contains(&square) {
                    self.queens.push(square);
                }
            }
            Event::Unplace(square) => {
                if let Some(tree) = &mut self.tree {
                    tree.leave(square, &self.counters);
                }
                self.counters.removed += 1;
                if self.queens.pop_if(|newest| *newest == square).is_none() {
                    self.queens.retain(|&queen| queen != square);
                }
            }
            Event::Solution => self.counters.solutions += 1,
            Event::Discard => {}
        }
    }

    #[inline(always)]
    fn is_at(&self, goal: Goal) -> bool {
        match goal {
            Goal::Step(step) => self.counters.steps >= step,
            Goal::Solution(number) => self.counters.solutions >= number,
            Goal::Test(number) => self.counters.tests >= number,
            Goal::Unplace { after, depth } => {
                matches!(self.last, Some(Event::Unplace(_)))
                    && self.counters.steps > after
                    && self.queens.len() < depth
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    search: Arc<Search>,
    machine: Machine,
    record: Record,
}

impl Run {
    pub fn new(search: &Search) -> Run {
        let tree = search.has_levels().then(|| Tree::new(search.n, search.order));
        Run {
            search: Arc::new(search.clone()),
            machine: Machine::new(search),
            record: Record { tree, ..Record::default() },
        }
    }

    /// A run that gives out `events`. Only the board, the puzzle and the order of `search` matter.
    pub fn recorded(search: &Search, events: Arc<Vec<Event>>) -> Run {
        Run {
            search: Arc::new(search.clone()),
            machine: Machine::Recorded(Recorded::new(search, events)),
            record: Record::default(),
        }
    }

    pub fn is_recorded(&self) -> bool {
        matches!(self.machine, Machine::Recorded(_))
    }

    /// A run that also counts the cells that its tests read.
    pub fn counting_reads(search: &Search) -> Run {
        let mut run = Run::new(search);
        // The first call's masks are read before any event.
        run.record.reads = Some(if search.algorithm == Algorithm::Bitmask { 3 } else { 0 });
        run
    }

    pub fn step(&mut self) -> Option<Event> {
        with_stepper!(&mut self.machine, stepper => self.record.step(stepper))
    }

    /// Steps towards `goal`. `None` means that `most` steps were not enough.
    pub fn advance(&mut self, goal: Goal, most: u64) -> Option<Outcome> {
        let record = &mut self.record;
        with_stepper!(&mut self.machine, stepper => {
            for _ in 0..most {
                if record.is_at(goal) {
                    break;
                }
                if record.step(stepper).is_none() {
                    return Some(Outcome::Ended);
                }
            }
        });
        record.is_at(goal).then_some(Outcome::Arrived)
    }

    /// Whether a seek may pass over whole subtrees of this run.
    pub(super) fn can_skip(&self) -> bool {
        self.search.has_queens_tree() && self.record.reads.is_none() && !self.is_recorded()
    }

    /// If a subtree has just been entered, roughly how much it may hold with `goal` not inside it.
    pub(super) fn allowance(&self, goal: Goal) -> Option<Allowance> {
        let depth = self.queens().len();
        if !matches!(self.last(), Some(Event::Place(_))) || depth == self.search.n {
            return None;
        }
        let (mut nodes, mut solutions) = (u64::MAX, u64::MAX);
        match goal {
            Goal::Step(step) => nodes = (step - self.steps()) / (self.tests_in(1, 1) + 1),
            Goal::Solution(number) => solutions = number - self.counters().solutions - 1,
            Goal::Unplace { depth: fewer_than, .. } if fewer_than <= depth => {}
            _ => return None,
        }
        Some(Allowance { nodes, solutions })
    }

    /// Goes to the newest queen's `unplace`, given the nodes at each level below her, unless that
    /// would pass `goal`. Says whether it went.
    pub(super) fn skip(&mut self, below: &Profile, goal: Goal) -> bool {
        let (depth, old) = (self.queens().len(), self.counters());
        let (nodes, solutions) = (below.iter().sum::<u64>(), below[self.search.n - 1 - depth]);
        let tests = self.tests_in(1 + nodes - solutions, nodes);
        let new = Counters {
            steps: old.steps + tests + nodes + solutions,
            tests: old.tests + tests,
            placed: old.placed + nodes,
            removed: old.removed + nodes,
            solutions: old.solutions + solutions,
        };
        if matches!(goal, Goal::Step(step) if new.steps >= step)
            || matches!(goal, Goal::Solution(number) if new.solutions >= number)
        {
            return false;
        }
        self.record.counters = new;
        self.record.tree.iter_mut().for_each(|tree| tree.add(depth, below));
        self.machine.skip_call();
        self.step().is_some()
    }

    /// The tests made by so many calls that place so many queens.
    fn tests_in(&self, calls: u64, placed: u64) -> u64 {
        if self.search.algorithm == Algorithm::Bitmask {
            placed
        } else {
            calls * self.search.n as u64
        }
    }

    /// How far the run has come, supposing that its first levels' subtrees are all as large.
    pub fn rough_fraction(&self) -> f64 {
        let n = self.search.n as f64;
        match &self.machine {
            Machine::Greedy(greedy) => (greedy.reach() - 1) as f64 / n,
            _ => self
                .pos()
                .iter()
                .take(self.queens().len())
                .rev()
                .fold(0.0, |rest, &choice| (f64::from(choice) + rest) / n),
        }
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.record.tree.as_ref()
    }

    /// All the cells read so far, if this run counts them.
    pub fn reads(&self) -> Option<u64> {
        self.record.reads
    }

    /// The cells that the last step read.
    pub fn last_reads(&self) -> u64 {
        self.last().map_or(0, |event| with_stepper!(&self.machine, stepper => stepper.reads(event)))
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn counters(&self) -> Counters {
        self.record.counters
    }

    pub fn steps(&self) -> u64 {
        self.record.counters.steps
    }

    /// The event that led here; `None` at step 0.
    pub fn last(&self) -> Option<Event> {
        self.record.last
    }

    /// The queens on the board, oldest first.
    pub fn queens(&self) -> &[Square] {
        &self.record.queens
    }

    /// The square that the last event was about: its own, or else the newest queen's.
    pub fn focus(&self) -> Option<Square> {
        self.last()?.square().or(self.queens().last().copied())
    }

    pub fn pos(&self) -> &[u8] {
        with_stepper!(&self.machine, stepper => stepper.pos())
    }

    /// The board that the program would print now.
    pub fn answer(&self) -> Vec<Square> {
        if self.tree().is_some() {
            self.search.order.squares(self.pos())
        } else {
            self.queens().to_vec()
        }
    }

    /// Whether a queen on this square leads to a report, and not a level down.
    pub fn reports_at(&self, square: Square) -> bool {
        match &self.machine {
            Machine::Flags(flags) => flags.ends_at(square),
            Machine::Greedy(_) => self.queens().len() == self.search.n,
            _ => self.search.order.locate(square).0 + 1 == self.search.n,
        }
    }

    pub fn is_finished(&self) -> bool {
        with_stepper!(&self.machine, stepper => stepper.is_finished())
    }
}
