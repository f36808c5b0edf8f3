//! Tests stepping through the code one line at a time.

use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::app::tests::{finish_work, watch_app_for_search};
use nqueens_engine::RunPosition;
use nqueens_engine::samples::one_search_per_algorithm_and_bug;
use nqueens_testing::seeded_proptest_config;

proptest! {
    #![proptest_config(seeded_proptest_config(48))]

    #[test]
    fn stepping_back_by_lines_shows_the_same_screens_as_stepping_forward(
        search in (1..=9usize).prop_flat_map(|n| prop::sample::select(one_search_per_algorithm_and_bug(n))),
        step in prop_oneof![0..30u64, 0..20_000u64],
        view in 1..=5,
    ) {
        let mut app = after_keys(watch_app_for_search(&search), &format!("g {step} Enter {view} j"));
        let mut screens = Vec::new();
        while screens.len() < 40 && !watch_screen(&app).watched_position().is_finished() {
            screens.push(render(&app, 120, 30));
            press(&mut app, "→");
        }
        for seen in screens.into_iter().rev() {
            press(&mut app, "←");
            prop_assert_eq!(render(&app, 120, 30), seen);
        }
    }
}

#[test]
fn a_narrow_listing_keeps_the_types_of_its_parameters() {
    let app = after_keys(watch_app(4), "2");
    let screen = to_plain_text(&render(&app, 80, 50));
    for part in ["void mark(int i, int rising,", " boolean taken) {"] {
        assert!(screen.contains(part), "{screen}");
    }
}

#[test]
fn a_return_is_explained_line_by_line() {
    let mut app = after_keys(watch_app(8), "g 23 Enter j");
    for expected in [
        "LINE i has reached 8, so the loop ends.",
        "RETURN set(5) returns to line 29 of set(4), where i is still 3.",
        "BACKTRACK The queen is removed from row 3, column 4",
        "CALL mark(3, 7, 8, false) is called.",
        "LINE ─ flag[3] becomes false.",
    ] {
        press(&mut app, "→");
        assert!(join_lines(&screen(&app)).contains(expected), "{}", screen(&app));
        assert!(screen(&app).contains("step 23 ") && screen(&app).contains('▶'));
    }
}

#[test]
fn a_flag_changes_on_the_line_that_changes_it() {
    let mut app = after_keys(watch_app(8), "g 23 Enter j → → → →");
    let is_set = |app: &App| {
        crate::ui::shown::ShownState::of(app).unwrap().snapshot.array("flag".into()).is_set(3)
    };
    assert!(is_set(&app));
    press(&mut app, "→");
    assert!(!is_set(&app));
}

#[test]
fn playing_by_lines_matches_stepping_and_ends_with_the_last_return() {
    let mut app = after_keys(watch_app(4), "j Space");
    for tick in 0..=20 {
        app.tick(Duration::from_millis(250 * tick));
        finish_work(&mut app);
    }
    let stepped = after_keys(watch_app(4), &format!("j {}", "→ ".repeat(21)));
    assert_eq!(
        watch_screen(&app).player.run_position(),
        watch_screen(&stepped).player.run_position()
    );

    let end = after_keys(watch_app(4), "End j → → → → →");
    assert_eq!(watch_screen(&end).player.run_position(), RunPosition { step: 78, line: 2 });
    assert!(
        screen(&end).contains("set(0) returns, and the call stack is now empty"),
        "{}",
        screen(&end)
    );
}
