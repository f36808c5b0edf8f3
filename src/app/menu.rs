//! The menu: everything that can be started from inside the app.

use strum::VariantArray;

use super::prefs::cycled;
use crate::classroom::lesson::BUILT_IN;
use crate::engine::{Algorithm, Bug};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Algorithm(Algorithm),
    Bug(Bug),
    Manual,
    Quiz,
    Compare,
    /// By its place among the built-in lessons.
    Lesson(usize),
}

impl Entry {
    pub fn all() -> Vec<Entry> {
        let mut entries: Vec<_> = Algorithm::all().iter().copied().map(Entry::Algorithm).collect();
        entries.extend(Bug::VARIANTS.iter().copied().map(Entry::Bug));
        entries.extend([Entry::Manual, Entry::Quiz, Entry::Compare]);
        entries.extend((0..BUILT_IN.len()).map(Entry::Lesson));
        entries
    }

    pub fn place(self) -> usize {
        Entry::all().iter().position(|&entry| entry == self).expect("every entry is listed")
    }

    /// The entry so many places `down`, going round at the ends.
    pub fn moved(self, down: isize) -> Entry {
        cycled(&Entry::all(), self, down)
    }
}
