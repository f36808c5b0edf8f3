//! These methods drive the app between key presses. They set its clock, do short pieces of
//! background work, and apply updates about a student's program.

use std::time::Duration;

use super::{App, Overlay};
use crate::app::mode::Mode;
use crate::app::screens::{RunnableScreen, Screen};
use crate::app::{ActionResponse, Effect};
use nqueens_checker::analysis::run_update::RunUpdate;

impl App {
    /// Sets the app's current time, which is measured from any fixed instant.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        if self.is_jumping() {
            self.jump_started_at.get_or_insert(now);
        } else {
            self.jump_started_at = None;
        }
        if let Some(playback) = self.playback_mut() {
            playback.tick(now);
        }
    }

    /// Estimates the seconds that the current jump still needs, from its speed so far. There is no
    /// estimate during the jump's first second.
    pub fn jump_seconds_left(&self) -> Option<f64> {
        let elapsed = self.now.saturating_sub(self.jump_started_at?).as_secs_f64();
        let (steps_done, steps_left) = self.watch_screen()?.player.jump_steps_done_and_left()?;
        if elapsed >= 1.0 && steps_done > 0.0 && steps_left > 0.0 {
            Some(elapsed * steps_left / steps_done)
        } else {
            None
        }
    }

    /// Returns true if [`App::work`] has anything to do right now.
    pub fn is_busy(&self) -> bool {
        self.runnable_screen().is_some_and(RunnableScreen::is_busy)
    }

    /// Returns how long the app can sleep if no key is pressed. `None` means indefinitely.
    pub fn idle_timeout(&self) -> Option<Duration> {
        if self.is_busy() {
            Some(Duration::ZERO)
        } else if self.runnable_screen()?.is_waiting_for_trace() {
            None
        } else {
            self.runnable_screen()?.playback()?.time_until_next_step()
        }
    }

    /// Does a few milliseconds of the most urgent work.
    pub fn do_work_slice(&mut self) -> Option<Effect> {
        let reply = self.mode.screen_mut()?.runnable_mut().do_work_slice();
        self.apply_reply(reply)
    }

    /// Applies an update about the student's program to the screen.
    pub fn handle_run_update(&mut self, update: RunUpdate) -> Option<Effect> {
        let (Some(program), Mode::Screen(Screen::Watch(watch))) =
            (&mut self.program, &mut self.mode)
        else {
            return None;
        };
        // Finish any jump first. A jump through a trace is fast, and the update may invalidate its
        // goal.
        while watch.is_jumping() {
            if let ActionResponse::Fail(error) = watch.do_work_slice() {
                return Some(Effect::Fail(error));
            }
        }
        let effect = if matches!(update, RunUpdate::Saved) { Some(Effect::RunAgain) } else { None };
        if let RunUpdate::Started(_) | RunUpdate::HardCodedN(_) = update {
            watch.prepare_for_rerun();
            self.overlay.take_if(|open| matches!(open, Overlay::Edit));
        }
        let is_done = matches!(update, RunUpdate::Done);
        program.apply_update(update);
        self.prefs.base = program.index_base();
        // A notice about an incomplete trace may no longer be true.
        if watch.seek.pending.is_some() || is_done {
            self.notice = None;
        }
        let reply = watch.replace_subject(Box::new(program.clone()), &self.prefs);
        self.apply_reply(reply).or(effect)
    }
}
