//! Going to where a wrong program first goes wrong, and showing its fix.

use super::{App, Effect, Move, View};
use crate::engine::{Event, STEPS_COMPARED, first_difference};
use crate::text::msg;
use crate::text::names::Names;

impl App {
    pub(super) fn go_to_mistake(&mut self) -> Option<Effect> {
        if let Some(watched) = &self.replay {
            let mistake = watched.replay.mistake;
            self.notice = mistake.is_none().then(|| msg!("replay.no-mistake"));
            return self.go(Move::To(mistake?.step));
        }
        let search = self.player.run().search();
        let Some((step, should)) = first_difference(search) else {
            self.notice = Some(msg!("notice.no-difference", steps = STEPS_COMPARED));
            return None;
        };
        let square = Names::of(search, self.prefs.base).square(should.square().unwrap_or_default());
        let key = match should {
            Event::Place(_) => "notice.should-place",
            Event::Reject(..) => "notice.should-reject",
            Event::Unplace(_) => "notice.should-unplace",
            Event::Solution | Event::Discard => "notice.should-report",
        };
        self.notice = Some(msg!(key, square = square));
        self.go(Move::To(step))
    }

    pub(super) fn reveal(&mut self) {
        self.revealed ^= true;
        if let Some(bug) = self.player.run().search().bug.filter(|_| self.revealed) {
            (self.view, self.diagonals) = (View::Code, None);
            self.notice = Some(msg!(format!("bug.{}", bug.into_str())));
        }
    }
}
