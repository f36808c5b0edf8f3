//! Playback converts elapsed time into steps. The rate does not depend on how often the screen is
//! drawn.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::{Action, ActionResponse};
use nqueens_text::msg;

/// A playback speed in steps per second. The speed `max` is stored as infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

impl Speed {
    pub const MAX: Speed = Speed(f64::INFINITY);
    const VALID_RATES: RangeInclusive<f64> = 0.1..=1e12;
    const PRESETS: [f64; 15] =
        [0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 200.0, 1e3, 1e4, 1e5, 1e6, 1e7, f64::INFINITY];

    pub fn per_second(steps: u64) -> Speed {
        Speed(steps as f64)
    }

    /// Returns the steps per second, or `None` for the speed `max`.
    pub fn steps_per_second(self) -> Option<f64> {
        if self.0.is_finite() { Some(self.0) } else { None }
    }

    pub fn faster(self) -> Speed {
        Speed::PRESETS.into_iter().find(|&rate| rate > self.0).map_or(self, Speed)
    }

    pub fn slower(self) -> Speed {
        Speed::PRESETS.into_iter().rfind(|&rate| rate < self.0).map_or(self, Speed)
    }
}

impl Default for Speed {
    fn default() -> Speed {
        Speed(4.0)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Speed, Self::Err> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Speed::MAX);
        }
        match text.parse::<f64>() {
            Ok(rate) if Speed::VALID_RATES.contains(&rate) => Ok(Speed(rate)),
            _ => Err("give steps a second, from 0.1 up, or `max`"),
        }
    }
}

/// After a stall, such as Ctrl-Z, playback catches up on at most this number of seconds.
const MAX_CATCH_UP_SECONDS: f64 = 0.5;

pub struct Playback {
    pub speed: Speed,
    pub pause_at_solutions: bool,
    /// The position at which playback pauses automatically.
    pub stop_at: Option<u64>,
    playing: bool,
    /// The time of the last tick, or `None` if there has been no tick since playback started.
    last_tick: Option<Duration>,
    /// The number of steps that are due but not yet taken, including a fraction of the next step.
    steps_due: f64,
}

impl Playback {
    pub fn new(speed: Speed, pause_at_solutions: bool) -> Playback {
        Playback {
            speed,
            pause_at_solutions,
            stop_at: None,
            playing: false,
            last_tick: None,
            steps_due: 0.0,
        }
    }

    /// Handles the actions that change the speed and that toggle pausing at solutions.
    pub fn handle_settings_action(&mut self, action: Action) -> ActionResponse {
        match action {
            Action::Faster => self.speed = self.speed.faster(),
            Action::Slower => self.speed = self.speed.slower(),
            Action::PauseAtSolutions => {
                self.pause_at_solutions = !self.pause_at_solutions;
                return ActionResponse::Notice(msg!(if self.pause_at_solutions {
                    "notice.stops-on"
                } else {
                    "notice.stops-off"
                }));
            }
            _ => {}
        }
        ActionResponse::Done
    }

    pub fn toggle(&mut self, is_finished: bool) -> ActionResponse {
        if self.playing {
            self.pause();
        } else if is_finished {
            return ActionResponse::Notice(msg!("notice.finished"));
        } else {
            self.play();
        }
        ActionResponse::Done
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Starts playback. The first step is due at once, so that the key has a visible effect at any
    /// speed.
    pub fn play(&mut self) {
        self.playing = true;
        self.last_tick = None;
        self.steps_due = 1.0;
    }

    pub fn pause(&mut self) {
        self.playing = false;
        self.steps_due = 0.0;
    }

    pub fn tick(&mut self, now: Duration) {
        let elapsed =
            self.last_tick.replace(now).map_or(0.0, |then| now.saturating_sub(then).as_secs_f64());
        if self.playing
            && let Some(rate) = self.speed.steps_per_second()
        {
            self.steps_due =
                (self.steps_due + elapsed * rate).min(1.0 + rate * MAX_CATCH_UP_SECONDS);
        }
    }

    pub fn due_steps(&self) -> u64 {
        match self.speed.steps_per_second() {
            None if self.playing => u64::MAX,
            _ => self.steps_due as u64,
        }
    }

    pub fn record_steps_taken(&mut self, steps: u64) {
        self.steps_due = (self.steps_due - steps as f64).max(0.0);
    }

    /// Returns the time until the next step is due, or `None` while playback is paused.
    pub fn time_until_next_step(&self) -> Option<Duration> {
        if !self.playing {
            return None;
        }
        Some(Duration::from_secs_f64((1.0 - self.steps_due).max(0.0) / self.speed.0))
    }
}
