//! These methods ask, answer and close a question on the watch screen.

use super::WatchScreen;
use crate::app::{ActiveQuestion, Interaction, Move, Reply};
use crate::classroom::{Answer, Question, QuestionKind};
use nqueens_text::msg;

impl WatchScreen {
    /// Asks a question about the current step.
    pub fn ask_question(&mut self, kind: Option<QuestionKind>) -> Reply {
        self.playback.pause();
        self.player.cancel_jump();
        self.player.rewind_to_step();
        let question = kind.and_then(|kind| Question::of_kind(self.run(), kind));
        self.set_question(question.or_else(|| Question::of_any_kind(self.run())));
        if kind.is_none() {
            self.panes.diagonals = None;
        }
        if self.has_question() { Reply::Done } else { Reply::Notice(msg!("notice.no-question")) }
    }

    /// Replaces the current interaction with a question, or ends the interaction if given `None`.
    pub fn set_question(&mut self, question: Option<Question>) {
        self.interaction = match question {
            Some(question) => Interaction::Question(Box::new(ActiveQuestion::new(question))),
            None => Interaction::Stepping,
        };
    }

    /// Returns true if a question is on screen, or if the search is playing towards a question.
    pub fn has_question(&self) -> bool {
        self.interaction.question().is_some()
    }

    pub fn unanswered_question(&self) -> Option<&ActiveQuestion> {
        self.interaction.question().filter(|asking| asking.is_awaiting_answer(self.run()))
    }

    /// Returns the question, if the search has reached the question's step.
    pub fn shown_question(&self) -> Option<&ActiveQuestion> {
        self.interaction.question().filter(|asking| asking.is_shown(self.run()))
    }

    /// Records the user's answer. Passing `None` reveals the correct answer.
    pub(super) fn submit_answer(&mut self, given: Option<Answer>) {
        if let Some(asking) = self.interaction.question_mut()
            && asking.is_awaiting_answer(self.player.run())
        {
            asking.answer(given);
        }
    }

    /// Jumps to the upcoming question. If the question is already on screen, closes the question
    /// and plays through its answer.
    pub(super) fn go_to_question_or_play_answer(&mut self) -> Reply {
        let Some(asking) = self.interaction.question() else { return Reply::Done };
        if !asking.is_shown(self.run()) {
            return self.start_move(Move::To(asking.question.asked_at_step()));
        }
        self.playback.stop_at = Some(asking.question.run_at_answer().steps());
        self.playback.play();
        self.interaction = Interaction::Stepping;
        Reply::Done
    }
}
