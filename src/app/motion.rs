//! Times the short animation that shows a step. The step itself has already been taken, so nothing
//! ever waits for its animation.

use std::time::Duration;

pub const MOTION_DURATION: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct StepMotion {
    /// The step on screen, and the time at which it was first seen.
    step: Option<(u64, Duration)>,
    /// The time since the animation began, or `None` if nothing is moving.
    elapsed: Option<Duration>,
}

impl StepMotion {
    /// Follows the step on screen, which is `None` if the screen must not be animated. Only a
    /// single step forwards is animated, and only if the step before it was shown for long enough.
    pub fn update(&mut self, step: Option<u64>, now: Duration) {
        let (Some(step), Some((previous, since))) = (step, self.step) else {
            *self = StepMotion { step: step.map(|step| (step, now)), elapsed: None };
            return;
        };
        let elapsed = now.saturating_sub(since);
        if step != previous {
            let is_animated = step == previous + 1 && elapsed >= MOTION_DURATION;
            self.step = Some((step, now));
            self.elapsed = if is_animated { Some(Duration::ZERO) } else { None };
        } else if self.elapsed.is_some() {
            self.elapsed = if elapsed < MOTION_DURATION { Some(elapsed) } else { None };
        }
    }

    /// Returns how far the animation has got, from 0 to 1, or `None` if nothing is moving.
    pub fn progress(&self) -> Option<f32> {
        Some(self.elapsed?.div_duration_f32(MOTION_DURATION))
    }
}
