//! Tests the screen that compares two searches side by side.

use insta::assert_snapshot;

use super::*;
use crate::app::screens::Screen;
use crate::app::tests::{finish_work, type_keys};
use nqueens_engine::Search;
use nqueens_engine::samples::algorithm_named;

pub fn comparison_app(n: usize, keys: &str) -> App {
    let searches = ["brute", "flags"].map(|name| Search::new(n, algorithm_named(name)));
    after_keys(open_app(|prefs| Screen::compare(searches.each_ref(), prefs)), keys)
}

#[test]
fn snapshot() {
    assert_snapshot!("compare", screen(&comparison_app(8, "g 20000 Enter")));
}

#[test]
fn a_comparison_moves_both_searches_by_the_same_number_of_tests() {
    let app = comparison_app(8, "g 20000 Enter");
    let Screen::Compare(compare) = app.screen().unwrap() else { unreachable!() };
    assert_eq!(
        compare.race.runs().map(|run| (run.counters().tests, run.is_finished())),
        [(20_000, false), (15_720, true)]
    );
    assert_eq!(compare.race.runs()[1].reads(), Some(24_648));
    assert_eq!(
        screen(&comparison_app(5, "End g 30 Enter ←")),
        screen(&comparison_app(5, &"→ ".repeat(29)))
    );
    assert_eq!(screen(&comparison_app(4, "End ← → Home")), screen(&comparison_app(4, "")));
    assert!(screen(&comparison_app(8, "n")).contains("SOLUTION"));
    let mut endless = comparison_app(20, "");
    type_keys(&mut endless, "End Esc");
    finish_work(&mut endless);
    assert!(!endless.screen().unwrap().runnable().is_finished());
}

#[test]
fn a_long_jump_in_a_comparison_can_leave_the_read_count_unknown() {
    let app = comparison_app(12, "End");
    let Screen::Compare(compare) = app.screen().unwrap() else { unreachable!() };
    let counts = compare.race.runs().map(|run| (run.counters().solutions, run.reads().is_some()));
    assert_eq!(counts, [(14_200, false), (14_200, true)]);
}

#[test]
fn a_comparison_with_no_later_solution_does_not_move_and_shows_a_notice() {
    let app = comparison_app(3, "n");
    assert!(app.position() == 0 && screen(&app).contains("no more solutions"));
}
