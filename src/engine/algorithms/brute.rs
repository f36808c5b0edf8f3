//! No test on the way down: every full board is built, and only then checked.

use super::Stepper;
use super::stack::{CallStack, Next};
use crate::engine::{Event, MAX_N, Order, Reasons, Search, full_mask};

#[derive(Clone, Debug)]
pub struct Brute {
    n: usize,
    order: Order,
    open: [u32; MAX_N],
    stack: CallStack,
    pos: [u8; MAX_N],
}

impl Brute {
    pub fn new(search: &Search) -> Brute {
        let stack = CallStack::new(full_mask(search.n));
        Brute {
            n: search.n,
            order: search.order,
            open: search.open_squares(),
            stack,
            pos: [0; MAX_N],
        }
    }

    /// The first two levels whose queens attack each other.
    fn first_attack(&self) -> Option<(usize, usize)> {
        let attack =
            |a: usize, b: usize| [0, b - a].contains(&self.pos[a].abs_diff(self.pos[b]).into());
        (1..self.n).find_map(|b| Some(((0..b).find(|&a| attack(a, b))?, b)))
    }
}

impl Stepper for Brute {
    #[inline(always)]
    fn step(&mut self) -> Option<Event> {
        Some(match self.stack.next()? {
            Next::Test(j, i) if self.open[j] >> i & 1 == 0 => {
                Event::Reject(self.order.square(j, i), Reasons::BLOCKED)
            }
            Next::Test(j, i) => {
                self.pos[j] = i as u8;
                if j == self.n - 1 {
                    self.stack.report();
                } else {
                    self.stack.call(full_mask(self.n));
                }
                Event::Place(self.order.square(j, i))
            }
            Next::Report if self.first_attack().is_some() => Event::Discard,
            Next::Report => Event::Solution,
            Next::Undo(j, i) => Event::Unplace(self.order.square(j, i)),
        })
    }

    /// The check of a full board reads two cells of `pos` for each pair.
    fn reads(&self, event: Event) -> u64 {
        let pairs_before = |b: usize| b * (b - 1) / 2;
        match event {
            Event::Solution | Event::Discard => {
                2 * self
                    .first_attack()
                    .map_or(pairs_before(self.n), |(a, b)| pairs_before(b) + a + 1)
                    as u64
            }
            _ => 0,
        }
    }

    fn is_finished(&self) -> bool {
        self.stack.is_finished()
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.n]
    }
}
