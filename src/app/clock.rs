//! What happens between keys: playback, jumps and background work, each in short slices.

use std::time::Duration;

use super::player::Refusal;
use super::{App, Asking, Effect, Mode, Overlay, Presenter};

impl App {
    /// Tells the app the time, from any fixed start.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.playback.tick(now);
    }

    /// The step on screen, or the tick of a race.
    pub fn position(&self) -> u64 {
        match &self.mode {
            Mode::Race(race) => race.tick(),
            _ => self.player.run().steps(),
        }
    }

    pub fn is_finished(&self) -> bool {
        match &self.mode {
            Mode::Race(race) => race.is_finished(),
            _ => self.player.run().is_finished(),
        }
    }

    /// Whether something is under way that Esc stops.
    pub fn is_jumping(&self) -> bool {
        match &self.mode {
            Mode::Watch => self.player.is_jumping(),
            Mode::Manual(manual) => manual.is_thinking(),
            Mode::Race(race) => race.is_jumping(),
        }
    }

    /// Whether [`App::work`] has anything to do right now.
    pub fn is_busy(&self) -> bool {
        let is_filling =
            matches!(&self.overlay, Some(Overlay::Gallery(gallery)) if gallery.is_working());
        is_filling || self.is_jumping() || self.playback.due() > 0 || self.is_surveying()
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
        if self.is_jumping() {
            return self.work_on_jump();
        }
        if self.playback.due() > 0 {
            self.play();
        }
        // Never starved by playback, so that the length appears at `max` speed too.
        if self.is_surveying() {
            self.player.work_on_survey();
        }
        None
    }

    pub(super) fn work_on_jump(&mut self) -> Option<Effect> {
        match &mut self.mode {
            Mode::Manual(manual) => manual.work(),
            Mode::Race(race) if race.is_jumping() => race.work(),
            Mode::Race(_) => {}
            Mode::Watch => match self.player.work_on_jump() {
                Ok(()) => {}
                Err(Refusal::Notice(notice)) => self.notice = Some(notice),
                Err(Refusal::Error(error)) => return Some(Effect::Fail(error)),
            },
        }
        None
    }

    /// The position at which a question or a lesson wants playback to pause.
    pub(super) fn stop(&self) -> Option<u64> {
        self.asking
            .as_ref()
            .map(Asking::stop)
            .or_else(|| self.lesson.as_ref().and_then(Presenter::stop))
    }

    fn is_surveying(&self) -> bool {
        matches!(self.mode, Mode::Watch) && self.player.survey().is_working()
    }

    fn play(&mut self) {
        let (before, stop) = (self.position(), self.stop().unwrap_or(u64::MAX));
        let most = self.playback.due().min(stop.saturating_sub(before));
        let at_solutions = self.playback.pause_at_solutions && self.asking.is_none();
        let stopped = match &mut self.mode {
            Mode::Watch => self.player.play(most, at_solutions),
            Mode::Race(race) => race.play(most, at_solutions),
            Mode::Manual(_) => true,
        };
        self.playback.took(self.position() - before);
        if stopped || self.position() >= stop {
            self.playback.pause();
        }
    }
}
