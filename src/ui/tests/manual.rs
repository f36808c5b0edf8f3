//! Tests manual play, in which the user places the queens.

use insta::assert_snapshot;

use super::*;
use crate::app::screens::Screen;
use nqueens_engine::{Algorithm, Search, Square};

pub fn manual_app(n: usize, keys: &str) -> App {
    after_keys(open_app(|_| Screen::manual(&Search::new(n, Algorithm::default()))), keys)
}

#[test]
fn snapshot() {
    assert_snapshot!("manual", screen(&manual_app(4, "Enter → ↓ Enter")));
}

#[test]
fn manual_play_explains_rejections_dead_ends_and_success() {
    for (keys, expected) in [
        ("Enter ↓ Enter", "Row 1, column 0 is attacked by the queen at │ row 0, column 0"),
        ("Enter → ↓ ↓ Enter", "DEAD END Column 2"),
        ("Enter → ↓ ↓ Enter z", "placed 1"),
        ("Enter Enter", "You removed"),
        ("Enter Home z", "placed 1"),
        ("z", "nothing to undo"),
        ("Enter i", "No solution contains"),
        ("↓ Enter i", "Yes"),
        ("↓ Enter → ↓ ↓ Enter → ↑ ↑ ↑ Enter → ↓ ↓ Enter", "Solved!"),
    ] {
        let screen = screen(&manual_app(4, keys));
        assert!(join_lines(&screen).contains(expected), "{keys}\n{screen}");
    }
    assert!(screen(&manual_app(32, "Enter i")).contains("Yes"));
}

#[test]
fn the_solver_finishes_what_was_placed_by_hand() {
    let app = manual_app(8, "→ → → ↓ ↓ Enter w");
    assert_eq!(watch_screen(&app).run().counters().solutions, 1);
    assert!(watch_screen(&app).run().queens().contains(&Square { row: 2, col: 3 }));
}
