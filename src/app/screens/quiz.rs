//! A search that stops to ask, one question after another, and then the score.

use super::{Running, Watch};
use crate::app::keys::Scope;
use crate::app::{Action, Asking, Judgement, Move, Prefs, Reply};
use crate::classroom::{Answered, Question, Quiz, quiz_file};
use nqueens_engine::{Run, Search};

pub struct QuizScreen {
    pub watch: Watch,
    pub quiz: Quiz,
    /// Once it is over, the missed question that is selected. Answering one again changes no score.
    selected: Option<usize>,
}

impl QuizScreen {
    pub fn new(search: &Search, seed: u64, prefs: &Prefs) -> QuizScreen {
        let watch = Watch::new(Box::new(search.clone()), prefs);
        let mut screen = QuizScreen { watch, quiz: Quiz::new(seed), selected: None };
        screen.ask_after(&Run::new(search));
        screen
    }

    pub fn shows_score(&self) -> bool {
        !self.watch.has_question()
    }

    pub fn scopes(&self) -> Vec<Scope> {
        let own = if self.shows_score() {
            Scope::Score
        } else if self.watch.open_question().is_some() {
            Scope::Question
        } else {
            Scope::Playout
        };
        vec![own, Scope::Quiz]
    }

    /// The first of each kind.
    fn missed(&self) -> Vec<&Question> {
        self.quiz.by_kind().iter().filter_map(|score| score.first_missed).collect()
    }

    pub fn selected(&self) -> Option<&Question> {
        self.missed().get(self.selected?).copied()
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        match action {
            Action::Escape => self.watch.halt(),
            Action::Select(down, _) if self.shows_score() => {
                let last = self.missed().len().saturating_sub(1);
                self.selected = self.selected.map(|it| it.saturating_add_signed(down).min(last));
                Reply::Done
            }
            Action::Confirm if self.shows_score() => {
                let Some(question) = self.selected().cloned() else { return Reply::Done };
                let reply = self.watch.go(Move::To(question.at()));
                self.watch.set_question(Some(question));
                reply
            }
            _ => self.keeping_score(|watch| watch.update(action, prefs)),
        }
    }

    pub fn keeping_score<T>(&mut self, change: impl FnOnce(&mut Watch) -> T) -> T {
        let outcome =
            self.watch.interaction.question().map(|asking| asking.question.outcome().clone());
        let was_open = self.watch.open_question().is_some();
        let reply = change(&mut self.watch);
        match (self.watch.interaction.question(), outcome) {
            _ if self.selected.is_some() => {}
            (Some(Asking { question, cursor, verdict: Some(verdict) }), _) if was_open => {
                let given = (*verdict != Judgement::Shown).then_some(*cursor);
                self.quiz.answered.push(Answered { question: question.clone(), given });
            }
            (None, Some(outcome)) => self.ask_after(&outcome),
            _ => {}
        }
        reply
    }

    /// The search plays through `run`'s step on its way to the next question.
    fn ask_after(&mut self, run: &Run) {
        self.watch.set_question(self.quiz.next_question(run));
        if self.shows_score() {
            self.selected = Some(0);
        } else {
            self.watch.playback.stop = None;
            self.watch.playback.play();
        }
    }

    /// A name for the file of its result, without the ending, and that file's text.
    pub fn result(&self) -> (String, String) {
        let search = self.watch.search();
        (
            format!("nqueens-quiz-{}-{}", search.n, self.quiz.seed),
            quiz_file::write(&self.quiz, search),
        )
    }
}
