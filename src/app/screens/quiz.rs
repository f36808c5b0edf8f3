//! The quiz screen pauses a search to ask a series of questions, and then shows the score.

use super::{RunnableScreen, WatchScreen};
use crate::app::keys::KeyScope;
use crate::app::{Action, ActionResponse, ActiveQuestion, AnswerOutcome, Prefs, RunMove};
use crate::classroom::{AnsweredQuestion, Question, Quiz, quiz_file};
use nqueens_engine::{Run, Search};

pub struct QuizScreen {
    pub watch: WatchScreen,
    pub quiz: Quiz,
    /// The index of the selected missed question, once the quiz is over. Answering a missed
    /// question again does not change the score.
    selected: Option<usize>,
}

impl QuizScreen {
    pub fn new(search: &Search, seed: u64, prefs: &Prefs) -> QuizScreen {
        let watch = WatchScreen::new(Box::new(search.clone()), prefs);
        let mut screen = QuizScreen { watch, quiz: Quiz::new(seed), selected: None };
        screen.ask_next_question(&Run::new(search));
        screen
    }

    pub fn shows_score(&self) -> bool {
        !self.watch.has_question()
    }

    pub fn key_scopes(&self) -> Vec<KeyScope> {
        let phase_scope = if self.shows_score() {
            KeyScope::Score
        } else if self.watch.unanswered_question().is_some() {
            KeyScope::Question
        } else {
            KeyScope::Playout
        };
        vec![phase_scope, KeyScope::Quiz]
    }

    /// Returns true if a question that counts towards the score is waiting for its answer.
    pub fn is_awaiting_scored_answer(&self) -> bool {
        self.selected.is_none() && self.watch.unanswered_question().is_some()
    }

    /// Returns the first missed question of each kind.
    fn missed_questions(&self) -> Vec<&Question> {
        self.quiz.scores_by_kind().iter().filter_map(|score| score.first_missed).collect()
    }

    pub fn selected_missed_question(&self) -> Option<&Question> {
        self.missed_questions().get(self.selected?).copied()
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> ActionResponse {
        match action {
            Action::Escape => self.watch.stop_jump_and_pause(),
            Action::Select(down, _) if self.shows_score() => {
                let last = self.missed_questions().len().saturating_sub(1);
                self.selected =
                    self.selected.map(|index| index.saturating_add_signed(down).min(last));
                ActionResponse::Done
            }
            Action::Choose(row) if self.shows_score() => {
                let scores = self.quiz.scores_by_kind();
                if scores.get(row).is_none_or(|score| score.first_missed.is_none()) {
                    return ActionResponse::Done;
                }
                let missed_above = scores[..row].iter().filter_map(|score| score.first_missed);
                self.selected = Some(missed_above.count());
                self.update(Action::Confirm, prefs)
            }
            Action::Confirm if self.shows_score() => {
                let Some(question) = self.selected_missed_question().cloned() else {
                    return ActionResponse::Done;
                };
                let reply = self.watch.start_move(RunMove::To(question.asked_at_step()));
                self.watch.set_question(Some(question));
                reply
            }
            _ => self.update_watch_and_record_answer(|watch| watch.update(action, prefs)),
        }
    }

    pub fn update_watch_and_record_answer<T>(
        &mut self,
        change: impl FnOnce(&mut WatchScreen) -> T,
    ) -> T {
        let outcome =
            self.watch.interaction.question().map(|asking| asking.question.run_at_answer().clone());
        let was_open = self.watch.unanswered_question().is_some();
        let reply = change(&mut self.watch);
        if self.selected.is_some() {
            return reply;
        }
        match (self.watch.interaction.question(), outcome) {
            (Some(ActiveQuestion { question, cursor, outcome: Some(verdict) }), _) if was_open => {
                let given = if *verdict == AnswerOutcome::Revealed { None } else { *cursor };
                self.quiz.answered.push(AnsweredQuestion { question: question.clone(), given });
            }
            (None, Some(outcome)) => self.ask_next_question(&outcome),
            _ => {}
        }
        reply
    }

    /// Chooses the next question, which comes after `run`'s step, and plays the search up to that
    /// question. Shows the score instead if no question is left.
    fn ask_next_question(&mut self, run: &Run) {
        self.watch.set_question(self.quiz.next_question(run));
        if self.shows_score() {
            self.selected = Some(0);
        } else {
            self.watch.playback.stop_at = None;
            self.watch.playback.play();
        }
    }

    /// Returns the name of the result file, without an extension, and the file's contents.
    pub fn result_file_stem_and_json(&self) -> (String, String) {
        let search = self.watch.search();
        (
            format!("nqueens-quiz-{}-{}", search.n, self.quiz.seed),
            quiz_file::to_json(&self.quiz, search),
        )
    }
}
