//! Passing over a whole subtree, with every counter as stepping would have left it.

use super::{Counters, Goal, Run};
use crate::engine::count::{Limits, Profile};
use crate::engine::{Algorithm, Event};

impl Run {
    /// Whether a seek may pass over whole subtrees of this run.
    pub(in crate::engine) fn can_skip(&self) -> bool {
        self.search.has_queens_tree() && self.record.reads.is_none() && !self.is_recorded()
    }

    /// If a subtree has just been entered, roughly how much it may hold with `goal` not inside it.
    pub(in crate::engine) fn allowance(&self, goal: Goal) -> Option<Limits> {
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
        Some(Limits { nodes, solutions })
    }

    /// Goes to the newest queen's `unplace`, given the nodes at each level below her, unless that
    /// would pass `goal`. Says whether it went.
    pub(in crate::engine) fn skip(&mut self, below: &Profile, goal: Goal) -> bool {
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
}
