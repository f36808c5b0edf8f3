//! A learner's wrong answer: fill the board in reading order and never take one queen back.
//! It looks only `reach` squares along each line, so it also claims boards that are false.

use super::Stepper;
use crate::engine::{Event, Reasons, Search, Square};

#[derive(Clone, Debug)]
pub struct Greedy {
    n: usize,
    reach: usize,
    /// Squares are numbered in reading order.
    start: usize,
    next: usize,
    queens: Vec<Square>,
    /// The attempt has been claimed or discarded, and its queens are coming off.
    clearing: bool,
}

impl Greedy {
    pub fn new(search: &Search) -> Greedy {
        Greedy { n: search.n, reach: 1, start: 0, next: 0, queens: Vec::new(), clearing: false }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    pub fn start(&self) -> Square {
        self.square(self.start)
    }

    fn square(&self, number: usize) -> Square {
        Square { row: number / self.n, col: number % self.n }
    }

    /// The queens that the test of `square` can see.
    pub fn in_reach(&self, square: Square) -> impl Iterator<Item = Square> {
        self.queens.iter().copied().filter(move |queen| queen.distance(square) <= self.reach)
    }

    fn begin_next_attempt(&mut self) {
        self.start = (self.start + 1) % (self.n * self.n);
        self.reach += usize::from(self.start == 0);
        (self.next, self.clearing) = (self.start, false);
    }
}

impl Stepper for Greedy {
    fn step(&mut self) -> Option<Event> {
        if self.clearing {
            if self.is_finished() {
                return None;
            }
            match self.queens.pop() {
                Some(queen) => return Some(Event::Unplace(queen)),
                None => self.begin_next_attempt(),
            }
        }
        if self.queens.len() == self.n || self.next == self.n * self.n {
            self.clearing = true;
            return Some(if self.queens.len() == self.n {
                Event::Solution
            } else {
                Event::Discard
            });
        }
        let square = self.square(self.next);
        self.next += 1;
        let reasons = Reasons::against(square, self.in_reach(square));
        if reasons != Reasons::NONE {
            return Some(Event::Reject(square, reasons));
        }
        self.queens.push(square);
        Some(Event::Place(square))
    }

    /// The test reads the list of queens.
    fn reads(&self, event: Event) -> u64 {
        let Some((square, _)) = event.test() else { return 0 };
        let attacks = |queen: &Square| {
            queen.distance(square) <= self.reach && queen.line_to(square).is_some()
        };
        self.queens.iter().position(attacks).map_or_else(|| self.queens.len() - 1, |hit| hit + 1)
            as u64
    }

    fn is_finished(&self) -> bool {
        self.clearing
            && self.queens.is_empty()
            && self.reach == self.n
            && self.start + 1 == self.n * self.n
    }

    fn pos(&self) -> &[u8] {
        &[]
    }
}
