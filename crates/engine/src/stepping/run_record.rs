//! Updates a run's counters, queens and tree as its events occur.

use super::{Counters, ExploredTree, SeekGoal};
use crate::{Event, FillOrder, Square};

/// The state that follows from the events alone, whichever machine produced them.
#[derive(Clone)]
pub struct RunRecord {
    order: FillOrder,
    pub counters: Counters,
    pub last: Option<Event>,
    /// The queens on the board, oldest first.
    pub queens: Vec<Square>,
    /// The search tree, which exists only if the algorithm fills one row or column at a time.
    pub tree: Option<ExploredTree>,
    /// The number of array reads. Reads are counted only on request, because counting them takes
    /// time and prevents skipping subtrees.
    pub reads: Option<u64>,
}

impl RunRecord {
    pub fn new(order: FillOrder, tree: Option<ExploredTree>) -> RunRecord {
        RunRecord {
            order,
            counters: Counters::default(),
            last: None,
            queens: Vec::new(),
            tree,
            reads: None,
        }
    }

    #[inline(always)]
    pub fn add_event(&mut self, event: Event) {
        self.counters.steps += 1;
        self.last = Some(event);
        match event {
            Event::Reject(..) => self.counters.tests += 1,
            Event::Place(square) => {
                if let Some(tree) = &mut self.tree {
                    tree.enter_subtree(
                        self.queens.len(),
                        self.order.level_and_choice(square).1,
                        &self.counters,
                    );
                }
                self.counters.tests += 1;
                self.counters.placed += 1;
                // A recorded run that has no search tree may contain any mistake, even placing a
                // queen on an occupied square. Such a square is listed only once.
                if self.tree.is_some() || !self.queens.contains(&square) {
                    self.queens.push(square);
                }
            }
            Event::Unplace(square) => {
                if let Some(tree) = &mut self.tree {
                    tree.leave_subtree(
                        self.queens.len() - 1,
                        self.order.level_and_choice(square).1,
                        &self.counters,
                    );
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

    /// Counts `count` rejected squares that the machine skipped without producing their events. The
    /// caller must then record the next event with `add_event`.
    #[inline(always)]
    pub fn add_rejections(&mut self, count: u64) {
        self.counters.steps += count;
        self.counters.tests += count;
    }

    #[inline(always)]
    pub fn has_reached(&self, goal: SeekGoal) -> bool {
        match goal {
            SeekGoal::Step(step) => self.counters.steps >= step,
            SeekGoal::Solution(number) => self.counters.solutions >= number,
            SeekGoal::Test(number) => self.counters.tests >= number,
            SeekGoal::Unplace { after, depth } => {
                matches!(self.last, Some(Event::Unplace(_)))
                    && self.counters.steps > after
                    && self.queens.len() < depth
            }
        }
    }
}
