use std::time::Duration;

use super::*;

#[test]
fn each_move_goes_to_its_step() {
    let cases = [
        ("→ l PgDn", 3),
        ("→ → → → ← h PgUp", 1),
        ("←", 0),
        ("n", 31),
        ("n n p", 31),
        ("n n → p", 48),
        ("u", 9),
        ("u u", 17),
        ("→ o", 21),
        ("g 10 Enter o", 20),
        ("End →", 78),
        ("End Home", 0),
        ("g 123 Backspace Enter", 12),
        ("g 99999999999999999999999 Enter", 78),
        ("g 5 Esc", 0),
        ("→ g Enter", 1),
    ];
    for (keys, expected) in cases {
        let mut app = watch_app(4);
        press(&mut app, keys);
        assert_eq!(step(&app), expected, "{keys}");
    }
}

#[test]
fn an_impossible_move_keeps_the_step_and_shows_a_notice() {
    for (n, keys, at, expected_notice) in [
        (4, "n n n", 48, "no more solutions"),
        (4, "n p", 31, "no solution before"),
        (3, "→ n", 1, "no solution"),
        (4, "o", 0, "no subtree"),
    ] {
        let mut app = watch_app(n);
        press(&mut app, keys);
        assert_eq!(step(&app), at);
        assert!(notice(&app).contains(expected_notice), "{keys}: {}", notice(&app));
    }
}

fn play_for(app: &mut App, seconds: u64, frames_per_second: u64) {
    for frame in 0..=seconds * frames_per_second {
        app.tick(Duration::from_nanos(frame * 1_000_000_000 / frames_per_second));
        finish_work(app);
    }
}

#[test]
fn playback_keeps_its_rate_at_any_frame_rate() {
    for (speed, frames, expected) in [
        ("0.5", 60, 2),
        ("4", 60, 16),
        ("1000", 60, 4_000),
        ("1000", 7, 4_000),
        ("100000", 30, 400_000),
    ] {
        let mut app = watch_app(20);
        playback(&mut app).speed = speed.parse().unwrap();
        press(&mut app, "Space");
        play_for(&mut app, 4, frames);
        assert!(
            (expected..=expected + 1).contains(&step(&app)),
            "{speed}/s took {} steps",
            step(&app)
        );
    }
}

#[test]
fn playback_can_pause_at_each_solution_and_stops_at_the_end() {
    let mut app = watch_app(4);
    playback(&mut app).speed = Speed::MAX;
    for (keys, expected) in [("s Space", 31), ("F5", 48), ("Space", 78)] {
        press(&mut app, keys);
        assert_eq!((step(&app), playback(&mut app).is_playing()), (expected, false));
    }
}

#[test]
fn speed_ranges_from_half_a_step_per_second_to_max() {
    let mut app = watch_app(4);
    press(&mut app, &"↓ ".repeat(20));
    assert_eq!(playback(&mut app).speed.steps_per_second(), Some(0.5));
    press(&mut app, &"+ ".repeat(20));
    assert_eq!(playback(&mut app).speed, Speed::MAX);
}

#[test]
fn esc_stops_an_endless_jump_and_the_app_goes_idle() {
    let mut app = watch_app(32);
    type_keys(&mut app, "End");
    assert!(watch_screen(&app).player.jump_progress().is_some());
    type_keys(&mut app, "Esc");
    assert_eq!(app.idle_timeout(), None);
}

#[test]
fn keys_pressed_during_a_jump_take_effect_after_it() {
    let mut app = watch_app(20);
    type_keys(&mut app, "n → → ←");
    finish_work(&mut app);
    assert_eq!(step(&app), 4_192_127);
}

#[test]
fn a_paste_runs_no_commands_but_fills_the_step_prompt() {
    let mut app = watch_app(8);
    app.paste("nnq 12");
    press(&mut app, "g");
    app.paste("1,234\n");
    press(&mut app, "Enter");
    assert_eq!(step(&app), 1234);
}

#[test]
fn the_board_size_stays_within_its_limits() {
    let mut app = watch_app(2);
    press(&mut app, "→ [ [");
    assert_eq!((watch_screen(&app).run().search().n, step(&app)), (1, 0));
    assert!(notice(&app).contains("1 and 32"));
}

#[test]
fn the_b_key_undoes_a_change_of_board_size() {
    for keys in ["[ b", "] ] b", "[ → b"] {
        let mut app = watch_app(8);
        press(&mut app, &format!("g 38 Enter {keys}"));
        assert_eq!((app.search().n, step(&app)), (8, 38), "{keys}");
    }
}
