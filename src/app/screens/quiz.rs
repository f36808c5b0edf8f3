//! The quiz screen pauses a search to ask a series of questions, and then shows the score.

use super::{RunnableScreen, WatchScreen};
use crate::app::keys::KeyScope;
use crate::app::{Action, ActionResponse, Prefs, RunMove};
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
            (Some(asking), _) if was_open && asking.outcome.is_some() => {
                let question = asking.question.clone();
                self.quiz
                    .answered
                    .push(AnsweredQuestion { question, given: asking.given_answer() });
            }
            (None, Some(outcome)) => self.ask_next_question(&outcome),
            _ => {}
        }
        reply
    }

    /// Answers the first questions of a new quiz again, and goes to the next one. Each answer is an
    /// index into its question's options, or `None` if the correct answer was shown.
    #[cfg(any(target_family = "wasm", test))]
    pub fn restore_answers(&mut self, answers: &[Option<usize>]) {
        for index in answers {
            let Some(asking) = self.watch.interaction.question() else { return };
            let question = asking.question.clone();
            let given = index.and_then(|index| question.options().concat().get(index).copied());
            let _ = self.watch.start_move(RunMove::To(question.run_at_answer().steps()));
            let run = question.run_at_answer().clone();
            self.quiz.answered.push(AnsweredQuestion { question, given });
            self.ask_next_question(&run);
        }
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
