//! Placing queens by hand.

use super::{Running, Watch};
use crate::app::keys::Scope;
use crate::app::watchable::Origin;
use crate::app::{Action, Panes, Playback, Prefs, Reply};
use crate::classroom::{Manual, Remark, View};
use nqueens_engine::{Algorithm, Piece, Search};
use nqueens_text::msg;

pub struct ManualScreen {
    pub manual: Manual,
    pub panes: Panes,
    /// The search whose board was taken over.
    pub set_aside: Option<Box<Watch>>,
}

impl ManualScreen {
    pub fn new(search: &Search) -> ManualScreen {
        ManualScreen { manual: Manual::new(search), panes: Panes::new(View::Main), set_aside: None }
    }

    pub fn taking_over(watch: &Watch) -> ManualScreen {
        let (search, moment) = (watch.search(), watch.at().moment());
        let mut screen =
            ManualScreen::new(&search.with_algorithm(Algorithm::default(), Some(search.order)));
        screen.manual.start_from(watch.run().queens(), moment.focus.unwrap_or_default());
        screen
    }

    /// Whether it takes a puzzle of queens.
    pub fn can_hand_back_to(search: &Search) -> bool {
        search.has_levels() && search.piece() == Piece::Queen
    }

    /// The search that goes on from the queens on the board. If they are still those of a search
    /// that was set aside, it is that search.
    pub fn hand_over(&mut self, prefs: &Prefs) -> Box<Watch> {
        let is_unchanged = |watch: &mut Box<Watch>| watch.run().queens() == self.manual.queens();
        if let Some(watch) = self.set_aside.take_if(is_unchanged) {
            return watch;
        }
        let former = self.set_aside.as_ref().map(|watch| watch.search());
        let search = match former.filter(|search| ManualScreen::can_hand_back_to(search)) {
            Some(former) => {
                self.manual.as_puzzle().with_algorithm(former.algorithm, Some(former.order))
            }
            None => self.manual.as_puzzle().with_algorithm(Algorithm::default(), prefs.order),
        };
        let mut watch = Watch::new(Box::new(search), &Prefs { pause_at_solutions: true, ..*prefs });
        watch.set_aside = self.set_aside.take();
        watch.playback.play();
        Box::new(watch)
    }

    pub fn scopes(&self) -> Vec<Scope> {
        if self.set_aside.is_some() {
            vec![Scope::WhatIf, Scope::Manual]
        } else {
            vec![Scope::Manual]
        }
    }

    pub fn update(&mut self, action: Action) -> Reply {
        match action {
            Action::Select(down, right) => self.manual.move_cursor(down, right),
            Action::Confirm => self.manual.toggle(self.manual.cursor),
            Action::Undo => self.manual.undo(),
            Action::Clear => self.manual.clear(),
            Action::CanComplete => self.manual.ask(),
            Action::Escape if self.manual.is_thinking() => {
                self.manual.say(Remark::Start);
                return Reply::Say(msg!("notice.stopped"));
            }
            Action::Escape => self.panes.diagonals = None,
            _ => self.panes.update(Origin::Ours.views(), action),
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
