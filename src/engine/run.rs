//! A machine at one step of its search, with all that the screen shows of that step.

use std::sync::Arc;

use super::algorithms::{Machine, Stepper, with_stepper};
use super::{Event, Search, Square};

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
}

impl Record {
    #[inline(always)]
    fn note(&mut self, event: Event) {
        self.counters.steps += 1;
        self.last = Some(event);
        match event {
            Event::Reject(..) => self.counters.tests += 1,
            Event::Place(square) => {
                self.counters.tests += 1;
                self.counters.placed += 1;
                self.queens.push(square);
            }
            Event::Unplace(_) => {
                self.counters.removed += 1;
                self.queens.pop();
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
        Run {
            search: Arc::new(search.clone()),
            machine: Machine::new(search),
            record: Record::default(),
        }
    }

    pub fn step(&mut self) -> Option<Event> {
        let event = with_stepper!(&mut self.machine, stepper => stepper.step())?;
        self.record.note(event);
        Some(event)
    }

    /// Steps towards `goal`. `None` means that `most` steps were not enough.
    pub fn advance(&mut self, goal: Goal, most: u64) -> Option<Outcome> {
        let record = &mut self.record;
        with_stepper!(&mut self.machine, stepper => {
            for _ in 0..most {
                if record.is_at(goal) {
                    break;
                }
                let Some(event) = stepper.step() else { return Some(Outcome::Ended) };
                record.note(event);
            }
        });
        record.is_at(goal).then_some(Outcome::Arrived)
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
        if self.search.has_levels() {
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
