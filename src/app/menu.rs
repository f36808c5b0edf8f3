//! The menu lists everything that can be started from inside the app.

use strum::VariantArray;

use super::cycle::cycled;
use crate::classroom::lesson::BUILT_IN;
use nqueens_engine::{Algorithm, Bug};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEntry {
    Algorithm(Algorithm),
    Bug(Bug),
    Manual,
    Quiz,
    Compare,
    /// A built-in lesson, identified by its index.
    Lesson(usize),
}

impl MenuEntry {
    pub fn all() -> Vec<MenuEntry> {
        let mut entries: Vec<_> =
            Algorithm::all().iter().copied().map(MenuEntry::Algorithm).collect();
        entries.extend(Bug::VARIANTS.iter().copied().map(MenuEntry::Bug));
        entries.extend([MenuEntry::Manual, MenuEntry::Quiz, MenuEntry::Compare]);
        entries.extend((0..BUILT_IN.len()).map(MenuEntry::Lesson));
        entries
    }

    pub fn place(self) -> usize {
        MenuEntry::all().iter().position(|&entry| entry == self).expect("every entry is listed")
    }

    /// Returns the entry that is `down` rows below this entry, wrapping around at both ends.
    pub fn moved(self, down: isize) -> MenuEntry {
        cycled(&MenuEntry::all(), self, down)
    }
}
