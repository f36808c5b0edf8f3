use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::*;
use crate::app::tests::{settle, watch_search};
use nqueens_engine::samples::{algorithm_named, every_removal};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::Lang;

fn says(app: &App, text: &str) {
    assert!(prose(&screen(app)).contains(text), "no `{text}` in\n{}", screen(app));
}

#[test]
fn a_line_is_struck_through_and_the_search_comes_to_the_same_step() {
    let app = after(watch(8), "g 40 Enter z ↓ ↓ Enter");
    assert_eq!(watched(&app).run().steps(), 40);
    says(&app, "without line 22 it prints 2,113 boards, and there are 92 solutions");
    let buffer = render(&app, 80, 24);
    let is_struck = |text| find(&buffer, text).modifier.contains(Modifier::CROSSED_OUT);
    assert!(is_struck("if (flag_dir2") && !is_struck("if (flag_dir1"));
    assert!(app.command().contains("--without test-falling --step 40"), "{}", app.command());

    let app = after(app, "x");
    assert_eq!(watched(&app).run().steps(), 3);
    says(&app, "Nothing refuses row 1 of column 1");
    let mended = after(app, "z Enter Esc");
    assert_eq!(screen(&mended), screen(&after(watch(8), "g 3 Enter")));
}

#[test]
fn a_shorter_run_does_not_lose_the_step() {
    let app = after(watch(8), "g 5000 Enter z ↓ ↓ ↓ ↓ ↓ Enter");
    assert!(watched(&app).run().is_finished() && watched(&app).run().steps() < 5_000);
    says(&app, "it prints 0 boards");
    assert_eq!(watched(&after(app, "Enter")).run().steps(), 5_000);
}

#[test]
fn the_headline_says_only_what_the_run_shows() {
    says(&after(watch(8), "z ↓ ↓ ↓ Enter"), "it prints 92 boards, but not the solutions");
    says(&after(watch(8), "z ↓ ↓ ↓ Enter x"), "prints the queens that are on the board");
    says(&after(watch(1), "z Enter"), "still gives the right answer at this N: 1 solution");
    says(&after(watch(20), "z Enter"), "too long to count");
    let promising = watch_search(&Search::new(6, algorithm_named("promising")));
    says(&after(promising, "z ↓ Enter"), "it prints 46,656 boards");
    says(
        &after(watch_search(&Search::new(6, algorithm_named("scan"))), "z"),
        "flags and promising",
    );
}

#[test]
fn two_clicks_switch_a_line() {
    let mut app = after(watch_search(&Search::new(5, Algorithm::default())), "Tab");
    for _ in 0..2 {
        let (x, y) = place(&render(&app, 120, 30), "falling, false");
        let click = crate::ui::click(&app, (120, 30), Position::new(x, y), None).unwrap();
        app.click(click);
        settle(&mut app);
    }
    says(&app, "without line 30 it prints 1 board, and there are 10 solutions");
}

#[test]
fn every_removal_can_be_drawn_in_every_view_by_steps_and_by_lines() {
    for (search, lang) in every_removal(4).iter().zip(Lang::all().into_iter().cycle()) {
        let mut app = watch_search(search);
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
fn with_no_undo_the_last_level_is_never_shown_at_the_recursive_call() {
    let app = after(watch(5), "z ↓ ↓ ↓ ↓ ↓ Enter Esc n → Tab");
    says(&app, "▶27");
}

#[test]
fn the_code_stays_in_view_at_the_first_wrong_step() {
    says(&after(watch(6), "z Enter x"), "▶25");
}
