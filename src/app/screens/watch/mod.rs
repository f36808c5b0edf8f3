//! The watch screen steps through a single search, replay or traced program. A quiz is built on
//! this screen.

mod pointing;
mod questions;
mod seeking;

use crate::app::keys::Scope;
use crate::app::screens::Runnable;
use crate::app::watchable::{Headline, SubjectKind, Viewpoint, Watchable};
use crate::app::{
    Action, Dialog, Gallery, Interaction, Move, Panes, PendingSeekState, Playback, Player, Pointer,
    PointerPurpose, Prefs, Prompt, Reply, RunUntilMenu, Speed, Target, what_if,
};
use crate::classroom::View;
use nqueens_checker::analysis::trace::TraceExtent;
use nqueens_engine::{Run, RunPosition, Search};
use nqueens_text::listing::Listing;
use nqueens_text::msg;

pub struct WatchScreen {
    pub player: Player,
    pub playback: Playback,
    pub panes: Panes,
    /// Whether the arrow keys and playback advance by lines of code instead of by steps, where the
    /// search or program being watched supports that.
    by_lines: bool,
    pub interaction: Interaction,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    pub seek: PendingSeekState,
    /// The correct number of solutions, which is computed only when lines are left out.
    correct_count: Option<u64>,
    /// The screen that was suspended when the user changed N or started placing queens by hand.
    pub suspended_watch: Option<Box<WatchScreen>>,
}

impl WatchScreen {
    pub fn new(subject: Box<dyn Watchable>, prefs: &Prefs) -> WatchScreen {
        let has_view = subject.origin().views().contains(&prefs.view);
        let player = Player::new(subject);
        WatchScreen {
            correct_count: what_if::correct_solution_count(player.run().search()),
            player,
            playback: prefs.new_playback(),
            panes: Panes::new(if has_view { prefs.view } else { View::Main }),
            by_lines: prefs.by_lines,
            interaction: Interaction::Stepping,
            revealed: false,
            seek: PendingSeekState::default(),
            suspended_watch: None,
        }
    }

    pub fn run(&self) -> &Run {
        self.player.run()
    }

    pub fn viewpoint(&self) -> Viewpoint<'_> {
        self.player.viewpoint(self.is_stepping_by_lines())
    }

    pub fn origin(&self) -> SubjectKind {
        self.player.subject().origin()
    }

    pub fn headline(&self, listing: &Listing) -> Option<Headline> {
        if self.search().left_out.is_empty() {
            return self.player.subject().headline(self.viewpoint());
        }
        Some(what_if::headline(self.search(), self.player.survey(), self.correct_count, listing))
    }

    /// Pauses this screen and returns the screen to suspend. If this screen is still at step 0, the
    /// user only passed it on the way to another N, so the earlier suspended screen is returned.
    pub fn into_suspended(mut self: Box<WatchScreen>) -> Box<WatchScreen> {
        let _ = self.stop_jump_and_pause();
        match self.suspended_watch.take() {
            Some(earlier) if self.position() == 0 => earlier,
            _ => self,
        }
    }

    /// Returns true if the screen advances by lines of code instead of by steps. Stepping by lines
    /// is off during a question, and is always on for a program in which no steps were found.
    pub fn is_stepping_by_lines(&self) -> bool {
        let wants_lines =
            self.by_lines && self.origin().can_step_by_lines() && !self.has_question();
        wants_lines || !self.player.subject().has_steps()
    }

    pub fn key_scopes(&self) -> Vec<Scope> {
        self.interaction.scopes(self.viewpoint())
    }

    pub fn update(&mut self, action: Action, prefs: &Prefs) -> Reply {
        let at = self.player.viewpoint(self.is_stepping_by_lines());
        if let Some(choice) = self.interaction.handle_action(action, at, prefs) {
            return self.apply_pointer_outcome(choice);
        }
        if matches!(action, Action::PlayPause | Action::Escape) {
            self.seek.clear();
        }
        match std::mem::take(&mut self.interaction) {
            Interaction::Dialog(dialog) => return self.update_dialog(dialog, action),
            question @ Interaction::Question(_) => self.interaction = question,
            // An action that the pointer does not handle closes the pointer.
            Interaction::Pointer(_) | Interaction::Stepping => {}
        }
        match action {
            Action::PlayPause if self.shown_question().is_some() => {
                return self.go_to_question_or_play_answer();
            }
            Action::PlayPause => {
                return self.playback.toggle(self.is_finished() && !self.is_jumping());
            }
            Action::Move(Move::Forward) if self.is_stepping_by_lines() => {
                return self.start_move(Move::NextLine);
            }
            Action::Move(Move::Back) if self.is_stepping_by_lines() => {
                return self.start_move(Move::PreviousLine);
            }
            // A student's program may still print output after its last step.
            Action::Move(Move::LAST)
                if self.is_stepping_by_lines() && self.origin() == SubjectKind::Traced =>
            {
                return self
                    .start_move(Move::ToLine(RunPosition { step: u64::MAX, line: usize::MAX }));
            }
            Action::Move(movement) => return self.start_move(movement),
            Action::ToggleByLines => self.set_stepping_by_lines(!self.by_lines),
            Action::Faster | Action::Slower | Action::PauseAtSolutions => {
                return self.playback.handle_settings_action(action);
            }
            Action::GoToFirstMistake => return self.go_to_mistake(prefs),
            Action::RevealFix => return self.set_fix_revealed(!self.revealed),
            Action::OpenGoto => {
                self.interaction = Interaction::Dialog(Dialog::Goto(Prompt::default()))
            }
            Action::OpenUntil => {
                let menu = RunUntilMenu::new(self.viewpoint(), prefs);
                self.interaction = Interaction::Dialog(Dialog::Until(menu));
                return self.stop_jump_and_pause();
            }
            Action::AskWhy => self.show_pointer(Pointer {
                target: Target::current_square(&self.viewpoint().snapshot()),
                purpose: PointerPurpose::Why,
            }),
            Action::ChooseLineToLeaveOut => return self.show_pointer_on_removable_line(),
            Action::OpenGallery => {
                self.open_solution_gallery(Gallery::at_latest_solution(self.run()))
            }
            Action::AskQuestion => return self.ask_question(None),
            Action::Select(down, right) => {
                if let Some(asking) = self.interaction.question_mut() {
                    asking.move_cursor(down, right);
                }
            }
            Action::Confirm => {
                self.submit_answer(self.unanswered_question().map(|asking| asking.cursor))
            }
            Action::ShowAnswer => self.submit_answer(None),
            Action::Continue => return self.go_to_question_or_play_answer(),
            Action::Escape => return self.handle_escape(),
            _ => self.panes.update(self.origin().views(), action),
        }
        Reply::Done
    }

    fn update_dialog(&mut self, mut dialog: Dialog, action: Action) -> Reply {
        match action {
            Action::Escape => Reply::Done,
            Action::Confirm => {
                dialog.move_on_confirm().map_or(Reply::Done, |movement| self.start_move(movement))
            }
            _ => {
                let reply = dialog.handle_action(action, self.search());
                self.interaction = Interaction::Dialog(dialog);
                reply
            }
        }
    }

    /// Starts moving to another position in the run, and does the first few milliseconds of that
    /// work. Most moves finish in that time, before the next key is read.
    pub fn start_move(&mut self, movement: Move) -> Reply {
        self.playback.pause();
        self.playback.stop_at = None;
        self.seek.clear();
        self.player.request_move(movement);
        self.player.work_on_jump()
    }

    fn set_stepping_by_lines(&mut self, by_lines: bool) {
        self.by_lines = by_lines;
        if !self.is_stepping_by_lines() {
            self.player.rewind_to_step();
        }
    }

    pub fn open_solution_gallery(&mut self, gallery: Gallery) {
        self.playback.pause();
        self.interaction = Interaction::Dialog(Dialog::Gallery(Box::new(gallery)));
    }

    pub fn close_dialog(&mut self) {
        if self.interaction.dialog().is_some() {
            self.interaction = Interaction::Stepping;
        }
    }

    pub fn set_fix_revealed(&mut self, is_shown: bool) -> Reply {
        self.revealed = is_shown;
        match self.search().bug {
            Some(bug) if is_shown => {
                self.panes = Panes::new(View::Code);
                Reply::Notice(msg!(format!("bug.{}", bug.into_str())))
            }
            _ => Reply::Done,
        }
    }

    /// Handles Esc, which does the first of these that applies: stop the jump or playback, close
    /// the question, or hide the diagonals.
    fn handle_escape(&mut self) -> Reply {
        let is_idle = !self.is_jumping() && !self.playback.is_playing();
        if is_idle && self.has_question() {
            self.interaction = Interaction::Stepping;
        } else if is_idle {
            self.panes.diagonals = None;
        }
        self.stop_jump_and_pause()
    }

    /// Stops any jump and pauses playback.
    pub fn stop_jump_and_pause(&mut self) -> Reply {
        self.playback.pause();
        if !self.is_jumping() {
            return Reply::Done;
        }
        self.player.cancel_jump();
        Reply::Notice(msg!("notice.stopped"))
    }

    fn play(&mut self) {
        let before = self.position();
        let stop = self
            .interaction
            .question()
            .map(|asking| asking.question.asked_at_step())
            .or(self.playback.stop_at)
            .unwrap_or(u64::MAX);
        let due = self.playback.due_steps();
        let stop_at_solution = self.playback.pause_at_solutions;
        // At `max` speed, individual lines would not be visible, so playback uses whole steps.
        let is_quicker_by_steps =
            self.playback.speed == Speed::MAX && self.player.subject().has_steps();
        let (taken, has_stopped) = if self.is_stepping_by_lines() && !is_quicker_by_steps {
            self.player.play_lines(due, stop_at_solution, stop)
        } else {
            let max_steps = due.min(stop.saturating_sub(before));
            let has_stopped = self.player.play(max_steps, stop_at_solution && !self.has_question());
            (self.position() - before, has_stopped || self.position() >= stop)
        };
        self.playback.record_steps_taken(taken);
        if has_stopped && !self.is_waiting_for_trace() {
            self.playback.pause();
        }
    }
}

impl Runnable for WatchScreen {
    fn search(&self) -> &Search {
        self.run().search()
    }

    fn position(&self) -> u64 {
        self.player.position()
    }

    fn is_finished(&self) -> bool {
        self.viewpoint().is_finished()
    }

    fn is_waiting_for_trace(&self) -> bool {
        self.player.subject().extent() == TraceExtent::InProgress && self.viewpoint().is_at_end()
    }

    fn is_jumping(&self) -> bool {
        self.player.is_jumping()
    }

    fn is_busy(&self) -> bool {
        let is_gallery_loading = matches!(self.interaction.dialog(), Some(Dialog::Gallery(gallery)) if gallery.is_working());
        is_gallery_loading
            || self.is_jumping()
            || (self.playback.due_steps() > 0 && !self.is_waiting_for_trace())
            || self.player.survey().is_working()
    }

    fn work(&mut self) -> Reply {
        if let Interaction::Dialog(Dialog::Gallery(gallery)) = &mut self.interaction
            && gallery.is_working()
        {
            self.player.work_on_gallery(gallery);
            return Reply::Done;
        }
        if self.is_jumping() {
            return self.player.work_on_jump();
        }
        if self.playback.due_steps() > 0 {
            self.play();
            let position = self.position();
            self.playback.stop_at.take_if(|stop| *stop <= position);
        }
        // Keep measuring the whole run in the background during playback, so that the run's length
        // appears even at `max` speed.
        self.player.work_on_survey();
        Reply::Done
    }

    fn playback(&self) -> Option<&Playback> {
        Some(&self.playback)
    }

    fn playback_mut(&mut self) -> Option<&mut Playback> {
        Some(&mut self.playback)
    }
}
