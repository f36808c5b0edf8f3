//! These methods ask, answer and close a question on the watch screen.

use super::Watch;
use crate::app::{Asking, Interaction, Move, Reply};
use crate::classroom::{Answer, Question, QuestionKind};
use nqueens_text::msg;

impl Watch {
    /// Asks a question about the current step.
    pub fn ask(&mut self, kind: Option<QuestionKind>) -> Reply {
        self.playback.pause();
        self.player.stop();
        self.player.back_to_step();
        let question = kind.and_then(|kind| Question::about(self.run(), kind));
        self.set_question(question.or_else(|| Question::any(self.run())));
        if kind.is_none() {
            self.panes.diagonals = None;
        }
        if self.has_question() { Reply::Done } else { Reply::Say(msg!("notice.no-question")) }
    }

    /// Replaces the current interaction with a question, or ends the interaction if given `None`.
    pub fn set_question(&mut self, question: Option<Question>) {
        self.interaction = match question {
            Some(question) => Interaction::Question(Box::new(Asking::new(question))),
            None => Interaction::Stepping,
        };
    }

    /// Returns true if a question is on screen, or if the search is playing towards a question.
    pub fn has_question(&self) -> bool {
        self.interaction.question().is_some()
    }

    pub fn open_question(&self) -> Option<&Asking> {
        self.interaction.question().filter(|asking| asking.is_open(self.run()))
    }

    /// Returns the question, if the search has reached the question's step.
    pub fn shown_question(&self) -> Option<&Asking> {
        self.interaction.question().filter(|asking| asking.is_shown(self.run()))
    }

    /// Records the user's answer. Passing `None` reveals the correct answer.
    pub(super) fn answer(&mut self, given: Option<Answer>) {
        if let Some(asking) = self.interaction.question_mut()
            && asking.is_open(self.player.run())
        {
            asking.answer(given);
        }
    }

    /// Jumps to the upcoming question. If the question is already on screen, closes the question
    /// and plays through its answer.
    pub(super) fn continue_question(&mut self) -> Reply {
        let Some(asking) = self.interaction.question() else { return Reply::Done };
        if !asking.is_shown(self.run()) {
            return self.go(Move::To(asking.question.at()));
        }
        self.playback.stop = Some(asking.question.outcome().steps());
        self.playback.play();
        self.interaction = Interaction::Stepping;
        Reply::Done
    }
}
