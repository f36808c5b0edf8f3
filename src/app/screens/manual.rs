//! This screen lets the user place queens by hand.

use super::{RunnableScreen, WatchScreen};
use crate::app::keys::KeyScope;
use crate::app::watchable::SubjectKind;
use crate::app::{Action, ActionResponse, PaneSettings, Playback, Prefs};
use crate::classroom::{Feedback, ManualGame, View};
use nqueens_engine::{Algorithm, Piece, Search};
use nqueens_text::msg;

pub struct ManualScreen {
    pub manual: ManualGame,
    pub panes: PaneSettings,
    /// The watch screen that was suspended when the user began to place queens on its board by
    /// hand.
    pub suspended_watch: Option<Box<WatchScreen>>,
}

impl ManualScreen {
    pub fn new(search: &Search) -> ManualScreen {
        ManualScreen {
            manual: ManualGame::new(search),
            panes: PaneSettings::new(View::Main),
            suspended_watch: None,
        }
    }

    pub fn from_watch(watch: &WatchScreen) -> ManualScreen {
        let search = watch.search();
        let snapshot = watch.watched_position().snapshot();
        let mut screen =
            ManualScreen::new(&search.with_algorithm(Algorithm::default(), Some(search.order)));
        screen.manual.start_from_queens(watch.run().queens(), snapshot.focus.unwrap_or_default());
        screen
    }

    /// Returns true if the search's algorithm can continue from queens that were placed by hand.
    pub fn can_continue_from_manual_board(search: &Search) -> bool {
        search.fills_rows_or_columns_in_turn() && search.piece() == Piece::Queen
    }

    /// Returns a watch screen that continues the search from the queens on the board. If the queens
    /// are unchanged since a search was suspended, that search resumes.
    pub fn continue_as_search(&mut self, prefs: &Prefs) -> Box<WatchScreen> {
        let is_unchanged =
            |watch: &mut Box<WatchScreen>| watch.run().queens() == self.manual.queens();
        if let Some(watch) = self.suspended_watch.take_if(is_unchanged) {
            return watch;
        }
        let former = self.suspended_watch.as_ref().map(|watch| watch.search());
        let search =
            match former.filter(|search| ManualScreen::can_continue_from_manual_board(search)) {
                Some(former) => self
                    .manual
                    .search_with_queens_fixed()
                    .with_algorithm(former.algorithm, Some(former.order)),
                None => self
                    .manual
                    .search_with_queens_fixed()
                    .with_algorithm(Algorithm::default(), prefs.order),
            };
        let mut watch =
            WatchScreen::new(Box::new(search), &Prefs { pause_at_solutions: true, ..*prefs });
        watch.suspended_watch = self.suspended_watch.take();
        watch.playback.play();
        Box::new(watch)
    }

    pub fn key_scopes(&self) -> Vec<KeyScope> {
        if self.suspended_watch.is_some() {
            vec![KeyScope::WhatIf, KeyScope::Manual]
        } else {
            vec![KeyScope::Manual]
        }
    }

    pub fn update(&mut self, action: Action) -> ActionResponse {
        match action {
            Action::Select(down, right) => self.manual.move_cursor(down, right),
            Action::Confirm => self.manual.toggle_queen(self.manual.cursor),
            Action::Undo => self.manual.undo(),
            Action::Clear => self.manual.clear(),
            Action::CheckCompletable => self.manual.start_completion_check(),
            Action::Escape if self.manual.is_checking() => {
                self.manual.set_feedback(Feedback::Start);
                return ActionResponse::Notice(msg!("notice.stopped"));
            }
            Action::Escape => self.panes.diagonals = None,
            _ => self.panes.update(SubjectKind::BuiltIn.views(), action),
        }
        ActionResponse::Done
    }
}

impl RunnableScreen for ManualScreen {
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
        self.manual.is_checking()
    }

    fn is_busy(&self) -> bool {
        self.manual.is_checking()
    }

    fn do_work_slice(&mut self) -> ActionResponse {
        self.manual.continue_completion_check();
        ActionResponse::Done
    }

    fn playback(&self) -> Option<&Playback> {
        None
    }

    fn playback_mut(&mut self) -> Option<&mut Playback> {
        None
    }
}
