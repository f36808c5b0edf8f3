//! Keeping count as the events go by.

use super::{Counters, Goal, Tree};
use crate::{Event, Order, Square};

/// What follows from the events alone, whichever machine gave them.
#[derive(Clone)]
pub struct Tally {
    order: Order,
    pub counters: Counters,
    pub last: Option<Event>,
    /// Oldest first.
    pub queens: Vec<Square>,
    /// Only where the search has levels.
    pub tree: Option<Tree>,
    /// Only where they were asked for, since counting them takes time and rules out skipping.
    pub reads: Option<u64>,
}

impl Tally {
    pub fn new(order: Order, tree: Option<Tree>) -> Tally {
        Tally {
            order,
            counters: Counters::default(),
            last: None,
            queens: Vec::new(),
            tree,
            reads: None,
        }
    }

    #[inline(always)]
    pub fn note(&mut self, event: Event) {
        self.counters.steps += 1;
        self.last = Some(event);
        match event {
            Event::Reject(..) => self.counters.tests += 1,
            Event::Place(square) => {
                if let Some(tree) = &mut self.tree {
                    tree.enter(self.queens.len(), self.order.locate(square).1, &self.counters);
                }
                self.counters.tests += 1;
                self.counters.placed += 1;
                // A recording that has no tree may break any rule.
                if self.tree.is_some() || !self.queens.contains(&square) {
                    self.queens.push(square);
                }
            }
            Event::Unplace(square) => {
                if let Some(tree) = &mut self.tree {
                    tree.leave(self.queens.len() - 1, self.order.locate(square).1, &self.counters);
                }
                self.counters.removed += 1;
                if self.queens.pop_if(|newest| *newest == square).is_none() {
                    self.queens.retain(|&queen| queen != square);
                }
            }
            Event::Solution => self.counters.solutions += 1,
            Event::Discard | Event::Wipeout(_) => {}
        }
    }

    /// The event that follows them is noted as usual.
    #[inline(always)]
    pub fn note_refusals(&mut self, count: u64) {
        self.counters.steps += count;
        self.counters.tests += count;
    }

    #[inline(always)]
    pub fn is_at(&self, goal: Goal) -> bool {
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
