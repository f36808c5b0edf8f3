//! Not an algorithm: the events of someone else's program, given out one at a time. They need
//! not make sense.

use std::sync::Arc;

use crate::engine::describe::{Cause, Level, Listener, State};
use crate::engine::machine::{Machine, Setup};
use crate::engine::{Event, MAX_N, Reasons, Square};

impl Machine for Recorded {
    fn step(&mut self, _: &mut impl Listener) -> Option<Event> {
        let event = *self.events.get(self.next)?;
        self.next += 1;
        if let Some(square) = event.square() {
            self.follow(event, square);
        }
        Some(event)
    }

    /// Only the levels are known. After an `unplace`, the one that was left comes last.
    fn state(&self) -> State {
        State { levels: self.levels.clone(), ..State::default() }
    }

    fn causes(&self, square: Square, reasons: Reasons, queens: &[Square]) -> Vec<Cause> {
        Cause::nearest(square, reasons, queens)
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {}
}

#[derive(Clone)]
pub struct Recorded {
    setup: Setup,
    events: Arc<Vec<Event>>,
    next: usize,
    pos: [u8; MAX_N],
    levels: Vec<Level>,
}

impl Recorded {
    /// Every square of `events` must be on the board.
    pub fn new(setup: Setup, events: Arc<Vec<Event>>) -> Recorded {
        Recorded { setup, events, next: 0, pos: [0; MAX_N], levels: Vec::new() }
    }

    /// Keeps the marks of the levels, as far as the program goes about them like a search.
    fn follow(&mut self, event: Event, square: Square) {
        let (index, choice) = self.setup.order.locate(square);
        let depth =
            self.levels.iter().position(|level| level.index == index).unwrap_or_else(|| {
                self.levels.push(Level { index, ..Level::default() });
                self.levels.len() - 1
            });
        self.levels[depth].tried |= 1 << choice;
        if let Event::Unplace(_) = event {
            self.levels[depth].searched |= 1 << choice;
            self.levels.truncate(depth + 2);
        } else {
            self.levels.truncate(depth + 1);
        }
        if let Event::Place(_) = event {
            self.pos[index] = choice as u8;
        }
    }
}
