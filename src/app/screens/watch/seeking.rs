//! These methods keep the watch screen's position while a student's program is traced or rerun.

use super::Watch;
use crate::app::watchable::{Lookup, Watchable};
use crate::app::{Interaction, Move, Prefs, Reply, Wish};
use nqueens_text::msg;

impl Watch {
    /// Closes the current interaction, and arranges for the next run to open at the current
    /// position.
    pub fn await_new_run(&mut self) {
        self.interaction = Interaction::Stepping;
        self.seek.return_after_rerun(self.player.spot(), self.run().is_finished());
    }

    /// Replaces the subject with a newer version of the student's run.
    pub fn switch_to(&mut self, subject: Box<dyn Watchable>, prefs: &Prefs) -> Reply {
        self.player.switch_to(subject);
        let snapshot = self.at().moment();
        if self.interaction.pointer().is_some_and(|pointer| pointer.is_lost(&snapshot)) {
            self.interaction = Interaction::Stepping;
        }
        self.grant_wish(prefs)
    }

    /// Runs the pending seek, if the trace has reached its target.
    pub fn grant_wish(&mut self, prefs: &Prefs) -> Reply {
        let subject = self.player.subject();
        let Some(seek) = self.seek.take_ready(subject) else { return Reply::Done };
        match (seek, seek.as_move(subject)) {
            (_, Some(movement)) => self.player.request(movement),
            (Wish::Start(goal), _) => self.player.open_at(goal),
            _ => return self.go_to_mistake(prefs),
        }
        Reply::Done
    }

    pub(super) fn go_to_mistake(&mut self, prefs: &Prefs) -> Reply {
        match self.player.subject().find_mistake(prefs.base) {
            Lookup::Found(position, notice) => {
                self.go(Move::ToLine(position)).or(notice.map_or(Reply::Done, Reply::Say))
            }
            Lookup::Missing(reason) => Reply::Say(reason),
            Lookup::NotYet => {
                self.seek.pending = Some(Wish::Mistake);
                Reply::Say(msg!("program.x-waits"))
            }
        }
    }
}
