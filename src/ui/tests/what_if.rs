//! Tests switching off lines of a built-in algorithm's code.

use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::*;
use crate::app::tests::{finish_work, watch_app_for_search};
use nqueens_engine::samples::{algorithm_named, searches_with_one_line_left_out};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::Lang;

fn assert_shows(app: &App, text: &str) {
    assert!(join_lines(&screen(app)).contains(text), "no `{text}` in\n{}", screen(app));
}

#[test]
fn a_disabled_line_is_struck_through_and_the_search_stays_at_the_same_step() {
    let app = after_keys(watch_app(8), "g 40 Enter z ↓ ↓ Enter");
    assert_eq!(watch_screen(&app).run().steps(), 40);
    assert_shows(&app, "Without line 22, the program prints 2,113 boards instead of 92");
    let buffer = render(&app, 80, 24);
    let is_struck_through =
        |text| cell_with_text(&buffer, text).modifier.contains(Modifier::CROSSED_OUT);
    assert!(is_struck_through("if (flag_dir2") && !is_struck_through("if (flag_dir1"));
    assert!(
        app.reopen_command().contains("--without test-falling --step 40"),
        "{}",
        app.reopen_command()
    );

    let app = after_keys(app, "x");
    assert_eq!(watch_screen(&app).run().steps(), 3);
    assert_shows(&app, "No test rejects row 1, column 1");
    let restored = after_keys(app, "z Enter Esc");
    assert_eq!(screen(&restored), screen(&after_keys(watch_app(8), "g 3 Enter")));
}

#[test]
fn the_step_is_restored_after_a_disabled_line_shortens_the_run() {
    let app = after_keys(watch_app(8), "g 5000 Enter z ↓ ↓ ↓ ↓ ↓ Enter");
    assert!(watch_screen(&app).run().is_finished() && watch_screen(&app).run().steps() < 5_000);
    assert_shows(&app, "prints 0 boards");
    assert_eq!(watch_screen(&after_keys(app, "Enter")).run().steps(), 5_000);
}

#[test]
fn the_headline_says_only_what_the_run_shows() {
    assert_shows(
        &after_keys(watch_app(8), "z ↓ ↓ ↓ Enter"),
        "prints 92 boards, but not all are valid",
    );
    assert_shows(
        &after_keys(watch_app(8), "z ↓ ↓ ↓ Enter x"),
        "prints the queens that are on the board",
    );
    assert_shows(&after_keys(watch_app(1), "z Enter"), "still finds 1 solution, which is correct");
    assert_shows(&after_keys(watch_app(20), "z Enter"), "too long to count");
    let promising = watch_app_for_search(&Search::new(6, algorithm_named("promising")));
    assert_shows(&after_keys(promising, "z ↓ Enter"), "prints 46,656 boards");
    assert_shows(
        &after_keys(watch_app_for_search(&Search::new(6, algorithm_named("scan"))), "z"),
        "flags and promising",
    );
}

#[test]
fn two_clicks_disable_a_line_of_code() {
    let mut app = after_keys(watch_app_for_search(&Search::new(5, Algorithm::default())), "Tab");
    for _ in 0..2 {
        let (x, y) = position_of(&render(&app, 120, 30), "falling, false");
        let click = crate::ui::resolve_click(&app, (120, 30), Position::new(x, y), None).unwrap();
        app.click(click);
        finish_work(&mut app);
    }
    assert_shows(&app, "Without line 30, the program prints 1 board instead of 10");
}

#[test]
fn a_search_with_any_line_disabled_draws_in_every_view_by_steps_and_by_lines() {
    for (search, lang) in
        searches_with_one_line_left_out(4).iter().zip(Lang::all().into_iter().cycle())
    {
        let mut app = watch_app_for_search(search);
        app.prefs.lang = lang;
        for keys in [
            "→ Tab ".repeat(40),
            "n j".into(),
            "→ Tab ".repeat(30),
            "w Tab Tab Esc a Enter End".into(),
        ] {
            for key in keys.split_whitespace() {
                press(&mut app, key);
                assert!(screen(&app).contains(&search.n.to_string()));
            }
        }
    }
}

#[test]
fn with_undo_disabled_the_deepest_call_is_never_shown_at_the_recursive_call() {
    let app = after_keys(watch_app(5), "z ↓ ↓ ↓ ↓ ↓ Enter Esc n → Tab");
    assert_shows(&app, "▶26 if (j == N-1) print();");
}

#[test]
fn the_code_stays_in_view_at_the_first_wrong_step() {
    assert_shows(&after_keys(watch_app(6), "z Enter x"), "▶25");
}
