//! These methods keep the watch screen's position while a student's program is traced or rerun.

use super::WatchScreen;
use crate::app::watchable::{MistakeLookup, Watchable};
use crate::app::{Interaction, Move, PendingSeek, Prefs, Reply};
use nqueens_text::msg;

impl WatchScreen {
    /// Closes the current interaction, and arranges for the next run to open at the current
    /// position.
    pub fn prepare_for_rerun(&mut self) {
        self.interaction = Interaction::Stepping;
        self.seek
            .restore_position_after_rerun(self.player.run_position(), self.run().is_finished());
    }

    /// Replaces the run being watched with a newer version of the student's run.
    pub fn replace_subject(&mut self, subject: Box<dyn Watchable>, prefs: &Prefs) -> Reply {
        self.player.replace_subject(subject);
        let snapshot = self.viewpoint().snapshot();
        if self.interaction.pointer().is_some_and(|pointer| pointer.is_target_missing(&snapshot)) {
            self.interaction = Interaction::Stepping;
        }
        self.run_pending_seek(prefs)
    }

    /// Starts the jump that was waiting for the program to be traced, if the trace now reaches the
    /// jump's destination.
    pub fn run_pending_seek(&mut self, prefs: &Prefs) -> Reply {
        let subject = self.player.subject();
        let Some(seek) = self.seek.take_seek_if_ready(subject) else { return Reply::Done };
        match (seek, seek.as_move(subject)) {
            (_, Some(movement)) => self.player.request_move(movement),
            (PendingSeek::Start(goal), _) => self.player.jump_to_initial_goal(goal),
            _ => return self.go_to_mistake(prefs),
        }
        Reply::Done
    }

    pub(super) fn go_to_mistake(&mut self, prefs: &Prefs) -> Reply {
        match self.player.subject().find_mistake(prefs.base) {
            MistakeLookup::Found(position, notice) => self
                .start_move(Move::ToLine(position))
                .or(notice.map_or(Reply::Done, Reply::Notice)),
            MistakeLookup::Missing(reason) => Reply::Notice(reason),
            MistakeLookup::Pending => {
                self.seek.pending = Some(PendingSeek::FirstMistake);
                Reply::Notice(msg!("program.x-waits"))
            }
        }
    }
}
