//! The menu: everything that can be started from inside the app.

use super::{App, Player};
use crate::engine::{Algorithm, Bug, Run, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Algorithm(Algorithm),
    Bug(Bug),
}

impl Entry {
    pub fn all() -> Vec<Entry> {
        Algorithm::ALL.map(Entry::Algorithm).into_iter().chain(Bug::ALL.map(Entry::Bug)).collect()
    }
}

impl App {
    /// The place in the menu of what is on screen.
    pub(super) fn current_entry(&self) -> usize {
        let search = self.player.run().search();
        let current = search.bug.map_or(Entry::Algorithm(search.algorithm), Entry::Bug);
        Entry::all().iter().position(|&entry| entry == current).unwrap_or(0)
    }

    pub(super) fn choose(&mut self, entry: Entry) {
        let n = self.player.run().search().n;
        self.watch(&match entry {
            Entry::Algorithm(algorithm) => Search::new(n, algorithm),
            Entry::Bug(bug) => Search { bug: Some(bug), ..Search::new(n, Algorithm::Flags) },
        });
    }

    /// Starts a search from its first step.
    pub(super) fn watch(&mut self, search: &Search) {
        self.player = Player::new(Run::new(search));
        self.playback.pause();
        self.revealed = false;
    }
}
