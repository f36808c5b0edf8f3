//! Two searches side by side.

use insta::assert_snapshot;

use super::*;
use crate::app::screens::Screen;
use crate::app::tests::{settle, type_keys};
use nqueens_engine::Search;
use nqueens_engine::samples::algorithm_named;

pub fn race(n: usize, keys: &str) -> App {
    let searches = ["brute", "flags"].map(|name| Search::new(n, algorithm_named(name)));
    after(open(|prefs| Screen::compare(searches.each_ref(), prefs)), keys)
}

#[test]
fn snapshot() {
    assert_snapshot!("compare", screen(&race(8, "g 20000 Enter")));
}

#[test]
fn a_race_goes_test_for_test_and_back() {
    let app = race(8, "g 20000 Enter");
    let Screen::Compare(compare) = app.screen().unwrap() else { unreachable!() };
    let racing = &compare.race;
    assert_eq!(
        racing.runs().map(|run| (run.counters().tests, run.is_finished())),
        [(20_000, false), (15_720, true)]
    );
    assert_eq!(racing.runs()[1].reads(), Some(24_648));
    assert_eq!(screen(&race(5, "End g 30 Enter ←")), screen(&race(5, &"→ ".repeat(29))));
    assert_eq!(screen(&race(4, "End ← → Home")), screen(&race(4, "")));
    assert!(screen(&race(8, "n")).contains("SOLUTION"));
    let mut endless = race(20, "");
    type_keys(&mut endless, "End Esc");
    settle(&mut endless);
    assert!(!endless.screen().unwrap().running().is_finished());
}

#[test]
fn a_race_jumps_far_and_then_does_not_know_its_reads() {
    let app = race(12, "End");
    let Screen::Compare(compare) = app.screen().unwrap() else { unreachable!() };
    let figures = compare.race.runs().map(|run| (run.counters().solutions, run.reads().is_some()));
    assert_eq!(figures, [(14_200, false), (14_200, true)]);
}

#[test]
fn a_race_with_no_solution_left_stays_and_says_so() {
    let app = race(3, "n");
    assert!(app.position() == 0 && screen(&app).contains("No later solution"));
}
