//! A machine that replays the events of a recording one at a time, instead of searching.

use std::sync::Arc;

use crate::describe::{LevelProgress, MachineState, TraceListener};
use crate::machine::{Machine, MachineSetup};
use crate::{Event, MAX_N, Recording, Square};

impl Machine for ReplayMachine {
    fn step(&mut self, _: &mut impl TraceListener) -> Option<Event> {
        let event = *self.recording.events[..self.end].get(self.next)?;
        self.next += 1;
        if let Some(square) = event.square() {
            self.update_level_progress(event, square);
        }
        Some(event)
    }

    /// Returns only the progress of each level's loop, because a recording has no call stack or
    /// arrays. After a queen is removed, the list still ends with the deeper level that the search
    /// has just backtracked from.
    fn state(&self) -> MachineState {
        MachineState { levels: self.levels.clone(), ..MachineState::default() }
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        let mut queens_below = 0;
        for event in &self.recording.events[self.next..self.end] {
            match event {
                Event::Unplace(_) if queens_below == 0 => return,
                Event::Unplace(_) => queens_below -= 1,
                Event::Place(_) => queens_below += 1,
                _ => {}
            }
            self.next += 1;
        }
    }
}

#[derive(Clone)]
pub struct ReplayMachine {
    setup: MachineSetup,
    recording: Arc<Recording>,
    next: usize,
    end: usize,
    pos: [u8; MAX_N],
    levels: Vec<LevelProgress>,
}

impl ReplayMachine {
    /// Creates a machine that replays the events before index `end`.
    pub fn new(setup: MachineSetup, recording: Arc<Recording>, end: usize) -> ReplayMachine {
        ReplayMachine { setup, recording, next: 0, end, pos: [0; MAX_N], levels: Vec::new() }
    }

    /// Records that `square` was tried in its row or column and, if its queen is being removed,
    /// that its subtree was searched. This assumes that the recorded program backtracks.
    fn update_level_progress(&mut self, event: Event, square: Square) {
        let (index, choice) = self.setup.order.level_and_choice(square);
        let depth = match self.levels.iter().position(|level| level.index == index) {
            Some(depth) => depth,
            None => {
                self.levels.push(LevelProgress { index, ..LevelProgress::default() });
                self.levels.len() - 1
            }
        };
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
