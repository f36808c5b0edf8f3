//! Not an algorithm: the events of someone else's program, given out one at a time. They need
//! not make sense.

use std::sync::Arc;

use super::Stepper;
use crate::engine::{Event, MAX_N, Order, Search};

#[derive(Clone, Debug)]
pub struct Recorded {
    n: usize,
    order: Order,
    events: Arc<Vec<Event>>,
    next: usize,
    pos: [u8; MAX_N],
}

impl Recorded {
    /// Every square of `events` must be on the board.
    pub fn new(search: &Search, events: Arc<Vec<Event>>) -> Recorded {
        Recorded { n: search.n, order: search.order, events, next: 0, pos: [0; MAX_N] }
    }
}

impl Stepper for Recorded {
    fn step(&mut self) -> Option<Event> {
        let event = *self.events.get(self.next)?;
        self.next += 1;
        if let Event::Place(square) = event {
            let (level, choice) = self.order.locate(square);
            self.pos[level] = choice as u8;
        }
        Some(event)
    }

    fn is_finished(&self) -> bool {
        self.next == self.events.len()
    }

    fn reads(&self, _: Event) -> u64 {
        0
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.n]
    }
}
