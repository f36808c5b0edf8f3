//! Not an algorithm: the events of a recording, given out one at a time.

use std::sync::Arc;

use crate::describe::{Level, Listener, State};
use crate::machine::{Machine, Setup};
use crate::{Event, MAX_N, Recording, Square};

impl Machine for Recorded {
    fn step(&mut self, _: &mut impl Listener) -> Option<Event> {
        let event = *self.recording.events[..self.end].get(self.next)?;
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

    fn pos(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        let mut below = 0;
        for event in &self.recording.events[self.next..self.end] {
            match event {
                Event::Unplace(_) if below == 0 => return,
                Event::Unplace(_) => below -= 1,
                Event::Place(_) => below += 1,
                _ => {}
            }
            self.next += 1;
        }
    }
}

#[derive(Clone)]
pub struct Recorded {
    setup: Setup,
    recording: Arc<Recording>,
    next: usize,
    end: usize,
    pos: [u8; MAX_N],
    levels: Vec<Level>,
}

impl Recorded {
    /// It gives out the events before `end`.
    pub fn new(setup: Setup, recording: Arc<Recording>, end: usize) -> Recorded {
        Recorded { setup, recording, next: 0, end, pos: [0; MAX_N], levels: Vec::new() }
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
