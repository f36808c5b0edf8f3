//! Records a range of steps as a GIF, in which the queens move if that does not make it too large.

use std::time::Duration;

use ::gif::EncodingError;

use super::gif::GifWriter;
use crate::app::{Action, App, MOTION_DURATION, RunMove};
use crate::drawing::{Drawing, Fonts};

/// The number of frames that show a step on its way, before the frame that shows it at rest.
const FRAMES_IN_MOTION: u32 = 2;
/// A GIF keeps its motion only if it is less than this many times the size that it has without.
const MAX_GROWTH: usize = 2;

/// Takes one step of an animation, unless this is its first frame. Every frame but the last shows
/// the search as playing.
pub fn advance_animation(app: &mut App, frame: u64, steps: u64) {
    if frame > 0 {
        app.update(Action::RunMove(RunMove::Forward));
    }
    if frame < steps {
        app.play();
    }
}

/// Records the app's current step and the next `steps` steps. `draw` turns the app into a picture.
pub fn record_gif(
    app: &mut App,
    steps: u64,
    fonts: &Fonts,
    mut draw: impl FnMut(&App) -> Drawing,
) -> Result<Vec<u8>, EncodingError> {
    let seconds_per_step = app.prefs.speed.steps_per_second().map_or(0.0, f64::recip);
    let has_motion =
        app.prefs.surface.allows_motion && seconds_per_step >= MOTION_DURATION.as_secs_f64();
    let frame_time = MOTION_DURATION / (FRAMES_IN_MOTION + 1);
    advance_animation(app, 0, steps);
    let mut at_rest = draw(app);
    let mut plain = GifWriter::new(&at_rest, fonts)?;
    let mut moving = GifWriter::new(&at_rest, fonts)?;
    let mut seconds_at_rest = seconds_per_step;
    let mut clock = Duration::ZERO;
    app.motion.update(Some(app.position()), clock);
    for frame in 1..=steps {
        plain.add(at_rest.clone(), seconds_per_step)?;
        advance_animation(app, frame, steps);
        if has_motion {
            moving.add(at_rest, seconds_at_rest)?;
            clock += MOTION_DURATION;
            app.motion.update(Some(app.position()), clock);
            for _ in 0..FRAMES_IN_MOTION {
                clock += frame_time;
                app.motion.update(Some(app.position()), clock);
                moving.add(draw(app), frame_time.as_secs_f64())?;
            }
            clock += MOTION_DURATION;
            app.motion.update(Some(app.position()), clock);
            seconds_at_rest = seconds_per_step - (FRAMES_IN_MOTION * frame_time).as_secs_f64();
        }
        at_rest = draw(app);
    }
    let plain = plain.finish(at_rest.clone(), seconds_per_step)?;
    if !has_motion {
        return Ok(plain);
    }
    let moving = moving.finish(at_rest, seconds_at_rest)?;
    Ok(if moving.len() < MAX_GROWTH * plain.len() { moving } else { plain })
}
