//! Turns time into steps. The rate holds however seldom the screen is drawn.

use std::str::FromStr;
use std::time::Duration;

use super::{Action, Reply};
use nqueens_text::msg;

/// Steps a second; infinite for `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

impl Speed {
    pub const MAX: Speed = Speed(f64::INFINITY);
    const LADDER: [f64; 15] =
        [0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 200.0, 1e3, 1e4, 1e5, 1e6, 1e7, f64::INFINITY];

    pub fn per_second(steps: u64) -> Speed {
        Speed(steps as f64)
    }

    /// `None` for `max`.
    pub fn rate(self) -> Option<f64> {
        self.0.is_finite().then_some(self.0)
    }

    pub fn faster(self) -> Speed {
        Speed::LADDER.into_iter().find(|&rate| rate > self.0).map_or(self, Speed)
    }

    pub fn slower(self) -> Speed {
        Speed::LADDER.into_iter().rfind(|&rate| rate < self.0).map_or(self, Speed)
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
        match text.parse::<f64>() {
            Ok(rate) if (0.1..=1e12).contains(&rate) => Ok(Speed(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Speed::MAX),
            _ => Err("give steps a second, from 0.1 up, or `max`"),
        }
    }
}

/// After a stall, such as Ctrl-Z, no more than this much lost time is made up.
const LONGEST_CATCH_UP: f64 = 0.5;

pub struct Playback {
    pub speed: Speed,
    pub pause_at_solutions: bool,
    /// The position at which it pauses by itself.
    pub stop: Option<u64>,
    playing: bool,
    /// The time of the last tick, once there has been one since play began.
    ticked: Option<Duration>,
    /// Steps that are due and not yet taken, with the fraction of the next.
    owed: f64,
}

impl Playback {
    pub fn new(speed: Speed, pause_at_solutions: bool) -> Playback {
        Playback { speed, pause_at_solutions, stop: None, playing: false, ticked: None, owed: 0.0 }
    }

    /// Does what every screen that plays does with the keys for speed and stops.
    pub fn adjust(&mut self, action: Action) -> Reply {
        match action {
            Action::Faster => self.speed = self.speed.faster(),
            Action::Slower => self.speed = self.speed.slower(),
            Action::PauseAtSolutions => {
                self.pause_at_solutions = !self.pause_at_solutions;
                return Reply::Say(msg!(if self.pause_at_solutions {
                    "notice.stops-on"
                } else {
                    "notice.stops-off"
                }));
            }
            _ => {}
        }
        Reply::Done
    }

    pub fn toggle(&mut self, is_finished: bool) -> Reply {
        if self.playing {
            self.pause();
        } else if is_finished {
            return Reply::Say(msg!("notice.finished"));
        } else {
            self.play();
        }
        Reply::Done
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// The first step is due at once, so that the key is seen to work at any speed.
    pub fn play(&mut self) {
        (self.playing, self.ticked, self.owed) = (true, None, 1.0);
    }

    pub fn pause(&mut self) {
        (self.playing, self.owed) = (false, 0.0);
    }

    pub fn tick(&mut self, now: Duration) {
        let elapsed =
            self.ticked.replace(now).map_or(0.0, |then| now.saturating_sub(then).as_secs_f64());
        if let (true, Some(rate)) = (self.playing, self.speed.rate()) {
            self.owed = (self.owed + elapsed * rate).min(1.0 + rate * LONGEST_CATCH_UP);
        }
    }

    pub fn due(&self) -> u64 {
        match self.speed.rate() {
            None if self.playing => u64::MAX,
            _ => self.owed as u64,
        }
    }

    pub fn took(&mut self, steps: u64) {
        self.owed = (self.owed - steps as f64).max(0.0);
    }

    /// How long until the next step is due; `None` while paused.
    pub fn wait(&self) -> Option<Duration> {
        self.playing.then(|| Duration::from_secs_f64((1.0 - self.owed).max(0.0) / self.speed.0))
    }
}
