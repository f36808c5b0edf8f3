//! A search that stops to ask, one question after another.

use super::{Running, Watch};
use crate::app::keys::Scope;
use crate::app::{Action, Asking, Prefs, Reply, Verdict};
use crate::classroom::Quiz;
use crate::engine::{Run, Search};

pub struct QuizScreen {
    pub watch: Watch,
    pub quiz: Quiz,
}

impl QuizScreen {
    pub fn new(search: &Search, seed: u64, prefs: &Prefs) -> QuizScreen {
        let mut screen =
            QuizScreen { watch: Watch::new(Run::new(search), prefs), quiz: Quiz::new(seed) };
        screen.next_question();
        screen
    }

    pub fn scopes(&self) -> Vec<Scope> {
        vec![if self.watch.open_question().is_some() { Scope::Question } else { Scope::Playout }]
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        if action == Action::Escape {
            return self.watch.halt();
        }
        self.keeping_score(|watch| watch.update(action, prefs))
    }

    pub fn keeping_score<T>(&mut self, change: impl FnOnce(&mut Watch) -> T) -> T {
        let (was_asking, was_open) =
            (self.watch.asking.is_some(), self.watch.open_question().is_some());
        let reply = change(&mut self.watch);
        match self.watch.asking.as_ref().map(|asking| asking.verdict) {
            Some(Some(verdict @ (Verdict::Right | Verdict::Wrong))) if was_open => {
                self.quiz.asked += 1;
                self.quiz.right += usize::from(verdict == Verdict::Right);
            }
            None if was_asking => self.next_question(),
            _ => {}
        }
        reply
    }

    fn next_question(&mut self) {
        self.watch.asking = self.quiz.next_question(self.watch.run()).map(Asking::new);
        if !self.watch.is_finished() {
            self.watch.playback.play();
        }
    }
}
