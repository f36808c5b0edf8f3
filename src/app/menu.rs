//! The menu: everything that can be started from inside the app.

use strum::VariantArray;

use super::{App, Mode, View};
use crate::classroom::lesson::BUILT_IN;
use crate::engine::{Algorithm, Bug, Puzzle, Search};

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
        let searches = Algorithm::all()
            .iter()
            .copied()
            .map(Entry::Algorithm)
            .chain(Bug::VARIANTS.iter().copied().map(Entry::Bug));
        searches
            .chain([Entry::Manual, Entry::Quiz, Entry::Compare])
            .chain((0..BUILT_IN.len()).map(Entry::Lesson))
            .collect()
    }
}

impl App {
    /// The place in the menu of what is on screen.
    pub(super) fn current_entry(&self) -> usize {
        let current =
            match (&self.mode, self.lesson.as_ref().and_then(|presenter| presenter.number)) {
                (_, Some(number)) => Entry::Lesson(number),
                (Mode::Manual(_), _) => Entry::Manual,
                (Mode::Race(_), _) => Entry::Compare,
                _ if self.quiz.is_some() => Entry::Quiz,
                _ => {
                    self.search().bug.map_or(Entry::Algorithm(self.search().algorithm), Entry::Bug)
                }
            };
        Entry::all().iter().position(|&entry| entry == current).unwrap_or(0)
    }

    /// The pair that the menu compares: the algorithm on screen against `flags`, or `flags`
    /// against `brute`.
    pub fn rivals(&self) -> [Algorithm; 2] {
        self.search().algorithm.rivals()
    }

    /// The board keeps its size, and the puzzle is the one that the program was started with.
    pub(super) fn choose(&mut self, entry: Entry) {
        let mut board = Search {
            puzzle: self.puzzle.clone(),
            ..self.search().with_algorithm(Algorithm::default(), self.prefs.order)
        };
        if board.validate().is_err() {
            board.puzzle = Puzzle::default();
        }
        let search = match entry {
            Entry::Lesson(number) => return self.present_built_in(number),
            Entry::Algorithm(algorithm) => board.with_algorithm(algorithm, self.prefs.order),
            Entry::Bug(bug) => Search { bug: Some(bug), ..board.clone() },
            Entry::Compare => board.with_algorithm(self.rivals()[0], self.prefs.order),
            Entry::Manual | Entry::Quiz => board.clone(),
        };
        if !self.accepts(&search) {
            return;
        }
        if self.lesson.is_some() || matches!(self.mode, Mode::Manual(_)) {
            (self.view, self.diagonals) = (View::Code, None);
        }
        (self.lesson, self.quiz) = (None, None);
        match entry {
            Entry::Manual => self.play_by_hand(&search),
            Entry::Quiz => self.start_quiz(&search, self.now.subsec_micros().into()),
            Entry::Compare => self.compare([&search, &board]),
            _ => self.watch(&search),
        }
    }
}
