//! Three masks give a level's free squares at once, so no square is ever rejected.

use super::Stepper;
use super::stack::{CallStack, Next};
use crate::engine::{Event, MAX_N, Order, Search};

/// The squares of one level that earlier queens attack. Bit `i` stands for choice `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Masks {
    pub used: u32,
    pub rising: u32,
    pub falling: u32,
}

impl Masks {
    /// The masks one level down, after a queen on `choice`: each diagonal moves over by one.
    #[inline(always)]
    pub fn after(self, choice: usize) -> Masks {
        let bit = 1 << choice;
        Masks {
            used: self.used | bit,
            rising: (self.rising | bit) >> 1,
            falling: (self.falling | bit) << 1,
        }
    }

    /// Which of the `open` squares nothing attacks.
    #[inline(always)]
    pub fn free(self, open: u32) -> u32 {
        open & !(self.used | self.rising | self.falling)
    }
}

#[derive(Clone, Debug)]
pub struct Bitmask {
    n: usize,
    order: Order,
    open: [u32; MAX_N],
    pub(super) stack: CallStack,
    /// The arguments of each call.
    masks: [Masks; MAX_N],
    pos: [u8; MAX_N],
}

impl Bitmask {
    pub fn new(search: &Search) -> Bitmask {
        let open = search.open_squares();
        let masks = [Masks::default(); MAX_N];
        Bitmask {
            n: search.n,
            order: search.order,
            open,
            stack: CallStack::new(open[0]),
            masks,
            pos: [0; MAX_N],
        }
    }

    /// The masks of a call that is on the stack, and the free squares that they gave.
    pub fn call(&self, level: usize) -> (Masks, u32) {
        (self.masks[level], self.masks[level].free(self.open[level]))
    }
}

impl Stepper for Bitmask {
    #[inline(always)]
    fn step(&mut self) -> Option<Event> {
        Some(match self.stack.next()? {
            Next::Test(j, i) => {
                self.pos[j] = i as u8;
                if j == self.n - 1 {
                    self.stack.report();
                } else {
                    self.masks[j + 1] = self.masks[j].after(i);
                    self.stack.call(self.masks[j + 1].free(self.open[j + 1]));
                }
                Event::Place(self.order.square(j, i))
            }
            Next::Report => Event::Solution,
            Next::Undo(j, i) => Event::Unplace(self.order.square(j, i)),
        })
    }

    /// Each call reads its three masks once.
    fn reads(&self, event: Event) -> u64 {
        if matches!(event, Event::Place(square) if self.order.locate(square).0 + 1 < self.n) {
            3
        } else {
            0
        }
    }

    fn is_finished(&self) -> bool {
        self.stack.is_finished()
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.n]
    }
}
