//! Tests the animation of a step.

use std::time::Duration;

use super::*;
use crate::app::tests::type_keys;
use crate::app::{DisplayCapabilities, MOTION_DURATION};
use crate::drawing::Drawing;

const SECOND: Duration = Duration::from_secs(1);

fn app_with_motion(step: u64) -> App {
    let mut app = after_keys(watch_app(8), &format!("g {step} Enter"));
    app.prefs.surface = DisplayCapabilities {
        cell_pixels: Some((10, 20)),
        allows_motion: true,
        ..DisplayCapabilities::default()
    };
    app.tick(Duration::ZERO);
    app
}

fn board_at(app: &mut App, now: Duration) -> Drawing {
    app.tick(now);
    crate::ui::render(app, 120, 30).pictures.remove(0).drawing
}

#[test]
fn a_step_moves_and_then_comes_to_rest_exactly_as_it_looks_without_motion() {
    // The next steps are a drop, a rejection, a slide and a removal.
    for step in [0, 2, 3, 37] {
        let mut app = after_keys(app_with_motion(step), "→");
        let frames =
            [0, 1, 2, 3].map(|third| board_at(&mut app, SECOND + third * MOTION_DURATION / 3));
        assert!(frames.windows(2).all(|pair| pair[0] != pair[1]), "step {step}");
        assert_eq!(frames[3], board_at(&mut app_with_motion(step + 1), SECOND));
        assert_eq!(app.idle_timeout(), None);
    }
}

#[test]
fn a_key_does_not_wait_for_the_motion() {
    let mut app = after_keys(app_with_motion(0), "→");
    app.tick(SECOND);
    assert!(app.motion.progress().is_some());
    press(&mut app, "→");
    app.tick(SECOND + MOTION_DURATION / 2);
    assert_eq!((app.position(), app.motion.progress()), (2, None));
}

#[test]
fn nothing_moves_on_a_jump_at_high_speed_or_with_reduced_motion() {
    let moves = |keys: &str, allows_motion| {
        let mut app = app_with_motion(5);
        app.prefs.surface.allows_motion = allows_motion;
        type_keys(&mut app, keys);
        app.tick(SECOND);
        finish_work(&mut app);
        app.motion.progress().is_some()
    };
    assert!(moves("→", true) && moves("Space", true));
    assert!(!moves("→", false) && !moves("n", true) && !moves("↑ Space", true));
}
