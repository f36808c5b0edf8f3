//! What happens between keys: playback, jumps and background work, each in short slices.

use std::time::Duration;

use super::player::Refusal;
use super::{App, Effect, Overlay};

impl App {
    /// Tells the app the time, from any fixed start.
    pub fn tick(&mut self, now: Duration) {
        self.playback.tick(now);
    }

    /// Whether [`App::work`] has anything to do right now.
    pub fn is_busy(&self) -> bool {
        let is_filling =
            matches!(&self.overlay, Some(Overlay::Gallery(gallery)) if gallery.is_working());
        is_filling
            || self.player.is_jumping()
            || self.playback.due() > 0
            || self.player.survey().is_working()
    }

    /// How long the app can sleep if no key comes; `None` is for ever.
    pub fn idle_for(&self) -> Option<Duration> {
        if self.is_busy() { Some(Duration::ZERO) } else { self.playback.wait() }
    }

    /// Does a few milliseconds of the most urgent work.
    pub fn work(&mut self) -> Option<Effect> {
        if let Some(Overlay::Gallery(gallery)) = &mut self.overlay
            && gallery.is_working()
        {
            self.player.work_on_gallery(gallery);
            return None;
        }
        if self.player.is_jumping() {
            return self.work_on_jump();
        }
        if self.playback.due() > 0 {
            self.play();
        }
        // Never starved by playback, so that the length appears at `max` speed too.
        self.player.work_on_survey();
        None
    }

    pub(super) fn work_on_jump(&mut self) -> Option<Effect> {
        match self.player.work_on_jump() {
            Ok(()) => {}
            Err(Refusal::Notice(notice)) => self.notice = Some(notice),
            Err(Refusal::Error(error)) => return Some(Effect::Fail(error)),
        }
        None
    }

    fn play(&mut self) {
        let before = self.player.run().steps();
        let stopped = self.player.play(self.playback.due(), self.playback.pause_at_solutions);
        self.playback.took(self.player.run().steps() - before);
        if stopped {
            self.playback.pause();
        }
    }
}
