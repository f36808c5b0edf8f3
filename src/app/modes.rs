//! What is on the stage, and starting each kind of thing there.

use super::{App, Player, Race, View};
use crate::classroom::{Manual, Quiz};
use crate::engine::{Algorithm, MAX_N, Run, Search};
use crate::text::msg;
use crate::text::names::Names;

/// A quiz or a lesson goes on around one of these.
pub enum Mode {
    /// The app's player is on screen.
    Watch,
    Manual(Box<Manual>),
    Race(Box<Race>),
}

impl App {
    pub fn search(&self) -> &Search {
        self.player.run().search()
    }

    /// Starts a search from its first step.
    pub(super) fn watch(&mut self, search: &Search) {
        self.player = Player::new(Run::new(search));
        self.playback.pause();
        (self.mode, self.asking, self.revealed) = (Mode::Watch, None, false);
    }

    pub fn play_by_hand(&mut self, search: &Search) {
        self.watch(search);
        (self.mode, self.view) = (Mode::Manual(Box::new(Manual::new(search))), View::Board);
    }

    pub fn compare(&mut self, searches: [&Search; 2]) {
        self.watch(searches[0]);
        self.mode = Mode::Race(Box::new(Race::new(searches)));
    }

    pub fn start_quiz(&mut self, search: &Search, seed: u64) {
        self.watch(search);
        self.quiz = Some(Quiz::new(seed));
        self.next_in_quiz();
    }

    /// Lets the solver finish what was begun by hand.
    pub(super) fn hand_over(&mut self) {
        if let Mode::Manual(manual) = &self.mode {
            self.watch(&manual.as_puzzle().with_algorithm(Algorithm::default(), self.prefs.order));
            self.view = if self.lesson.is_some() { View::Board } else { View::Code };
            self.playback.pause_at_solutions = true;
            self.playback.play();
        }
    }

    /// Says why, if a search makes no sense.
    pub(super) fn accepts(&mut self, search: &Search) -> bool {
        self.notice = search
            .validate()
            .err()
            .map(|error| Names::of(search, self.prefs.base).search_error(search, error));
        self.notice.is_none()
    }

    /// Starts the same thing again on another board.
    pub(super) fn resize(&mut self, by: isize) {
        let n = self.search().n.saturating_add_signed(by);
        let search = Search { n, ..self.search().clone() };
        if !(1..=MAX_N).contains(&n) {
            self.notice = Some(msg!("notice.size-limit", most = MAX_N));
        } else if self.accepts(&search) {
            match (&self.mode, &self.quiz) {
                (Mode::Watch, None) => self.watch(&search),
                (Mode::Watch, Some(quiz)) => self.start_quiz(&search, quiz.seed),
                (Mode::Manual(_), _) => self.play_by_hand(&search),
                (Mode::Race(race), _) => {
                    self.compare([&search, &Search { n, ..race.runs()[1].search().clone() }])
                }
            }
        }
    }
}
