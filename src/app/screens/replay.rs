//! A student's program, stepped through by the lines that it printed.

use super::Watch;
use crate::app::{Action, Move, Prefs, Reply};
use crate::student::replay::Replay;
use crate::text::msg;

pub struct ReplayScreen {
    pub watch: Watch,
    pub replay: Replay,
    /// `None` if it came through a pipe.
    pub file: Option<String>,
}

impl ReplayScreen {
    pub fn new(replay: Replay, file: Option<String>, prefs: &Prefs) -> ReplayScreen {
        ReplayScreen { watch: Watch::new(replay.start(), prefs), replay, file }
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        match (action, self.replay.mistake) {
            (Action::FirstMistake, Some(mistake)) => {
                self.watch.update(Action::Move(Move::To(mistake.step)), prefs)
            }
            (Action::FirstMistake, None) => {
                let remark = self.replay.doubt.as_ref().or(self.replay.notes.first());
                Reply::Say(remark.cloned().unwrap_or(msg!("replay.no-mistake")))
            }
            _ => self.watch.update(action, prefs),
        }
    }
}
