//! A search that stops to ask, one question after another.

use super::{Running, Watch};
use crate::app::keys::Scope;
use crate::app::{Action, Asking, Judgement, Prefs, Reply};
use crate::classroom::Quiz;
use crate::engine::{Run, Search};

pub struct QuizScreen {
    pub watch: Watch,
    pub quiz: Quiz,
}

impl QuizScreen {
    pub fn new(search: &Search, seed: u64, prefs: &Prefs) -> QuizScreen {
        let mut screen = QuizScreen {
            watch: Watch::new(Box::new(search.clone()), prefs),
            quiz: Quiz::new(seed),
        };
        screen.ask_after(&Run::new(search));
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
        let outcome = self.watch.asking.as_ref().map(|asking| asking.question.outcome().clone());
        let was_open = self.watch.open_question().is_some();
        let reply = change(&mut self.watch);
        match self.watch.asking.as_ref().map(|asking| asking.verdict) {
            Some(Some(verdict @ (Judgement::Right | Judgement::Wrong))) if was_open => {
                self.quiz.asked += 1;
                self.quiz.right += usize::from(verdict == Judgement::Right);
            }
            None => {
                if let Some(outcome) = outcome {
                    self.ask_after(&outcome);
                }
            }
            _ => {}
        }
        reply
    }

    /// The search plays through `run`'s step on its way to the next question.
    fn ask_after(&mut self, run: &Run) {
        self.watch.asking = self.quiz.next_question(run).map(Asking::new);
        self.watch.playback.stop = None;
        if !self.watch.is_finished() {
            self.watch.playback.play();
        }
    }
}
