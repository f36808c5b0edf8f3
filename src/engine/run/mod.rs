//! A machine at one step of its search, with all that the screen shows of that step.

mod goal;
mod record;
mod skip;

use std::sync::Arc;

pub use goal::{Goal, Outcome};
pub use record::Counters;

use super::algorithms::{Machine, Recorded, Stepper, with_stepper};
use super::{Algorithm, Event, Search, Square, Tree};
use record::Record;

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

    pub fn next_solution(&self) -> Goal {
        Goal::Solution(self.counters().solutions + 1)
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
