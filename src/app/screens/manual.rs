//! Placing queens by hand.

use super::Running;
use crate::app::keys::Scope;
use crate::app::{Action, Panes, Playback, Reply};
use crate::classroom::{Manual, Remark, View};
use crate::engine::Search;
use crate::text::msg;

pub struct ManualScreen {
    pub manual: Manual,
    pub panes: Panes,
}

impl ManualScreen {
    pub fn new(search: &Search) -> ManualScreen {
        ManualScreen { manual: Manual::new(search), panes: Panes::new(View::Main) }
    }

    pub fn scopes(&self) -> Vec<Scope> {
        vec![Scope::Manual]
    }

    pub fn update(&mut self, action: Action) -> Reply {
        match action {
            Action::Select(down, right) => self.manual.move_cursor(down, right),
            Action::Confirm => self.manual.toggle(self.manual.cursor),
            Action::Point(square) => self.manual.toggle(square),
            Action::Undo => self.manual.undo(),
            Action::Clear => self.manual.clear(),
            Action::CanComplete => self.manual.ask(),
            Action::Escape if self.manual.is_thinking() => {
                self.manual.say(Remark::Start);
                return Reply::Say(msg!("notice.stopped"));
            }
            Action::Escape => self.panes.diagonals = None,
            _ => self.panes.update(action),
        }
        Reply::Done
    }
}

impl Running for ManualScreen {
    fn search(&self) -> &Search {
        self.manual.search()
    }

    fn position(&self) -> u64 {
        0
    }

    fn is_finished(&self) -> bool {
        self.manual.is_solved()
    }

    fn is_jumping(&self) -> bool {
        self.manual.is_thinking()
    }

    fn is_busy(&self) -> bool {
        self.manual.is_thinking()
    }

    fn work(&mut self) -> Reply {
        self.manual.work();
        Reply::Done
    }

    fn playback(&self) -> Option<&Playback> {
        None
    }

    fn playback_mut(&mut self) -> Option<&mut Playback> {
        None
    }
}
