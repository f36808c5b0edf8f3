//! Tests the keys that answer a teacher's questions about step 38 of the 8-queens search.

use ratatui::layout::Position;

use super::*;
use crate::app::screens::Screen;
use crate::app::tests::{finish_work, type_keys, watch_app_for_search};
use nqueens_engine::samples::{algorithm_named, with_bug};
use nqueens_engine::{Bug, Search, Square};

fn at_step_38(keys: &str) -> App {
    after_keys(after_keys(watch_app(8), "g 38 Enter"), keys)
}

#[track_caller]
fn assert_shows(app: &App, sentence: &str) {
    assert!(join_lines(&screen(app)).contains(sentence), "{}", screen(app));
}

#[test]
fn selecting_a_square_explains_its_history_and_enter_jumps_to_that_step() {
    assert_shows(
        &at_step_38("w → ↓"),
        "13, because it was attacked by the queen at ─ row 1, column 3.",
    );
    let app = at_step_38("w → ↓ ↓ ↓");
    assert_shows(&app, "A queen was at row 3, column 4 from step 15 to step 24.");
    let app = after_keys(app, "Enter");
    assert_shows(&app, "step 15 of");
    assert_shows(&after_keys(app, "b"), "step 38 of");
}

#[test]
fn selecting_a_flag_shows_which_queen_set_it_and_when() {
    let app = at_step_38("w Tab ↓ → → → → →");
    assert_shows(&app, "flag_dir1[6] was set at step 9, for the queen at row 4, column 2.");
    assert_shows(&after_keys(app, "Enter"), "step 9 of");
}

#[test]
fn an_array_element_and_a_tree_node_can_be_clicked() {
    let click = |app: &mut App, (x, y)| {
        let click = crate::ui::resolve_click(app, (80, 24), Position::new(x, y), None).unwrap();
        assert_eq!(app.click(click), None);
    };
    let mut app = at_step_38("");
    let cell = flag_position(&render(&app, 80, 24), "flag_dir1", 6);
    click(&mut app, cell);
    assert_shows(&app, "flag_dir1[6] was set at step 9");
    assert_shows(&after_keys(app, "→"), "step 39 of");

    let mut app = after_keys(watch_app(4), "n 4");
    let solution = position_of(&render(&app, 80, 24), "◆");
    click(&mut app, solution);
    assert_shows(&app, "the queen at row 2, column 3, which was placed at step 30.");
}

#[test]
fn arrow_keys_move_through_the_search_tree() {
    assert_shows(&at_step_38("w Tab Tab"), "row 1, column 3, which was placed at step 11.");
    assert_shows(&at_step_38("w Tab Tab ←"), "row 0, column 3, which was rejected at step 10.");
    assert_shows(
        &at_step_38("w Tab Tab → → → → →"),
        "a queen that will be placed at row 6, column 3 at step 43.",
    );
    assert_shows(&at_step_38("w Tab Tab ↑ ↑ ↑ ↑ ↑"), "The root");
}

#[test]
fn enter_on_a_stale_flag_jumps_to_its_last_change() {
    let app = after_keys(watch_app_for_search(&with_bug(5, Bug::NoUndo)), "u w Tab");
    assert_shows(&app, "is set, but it belongs to no queen");
    assert_shows(&after_keys(app, "Enter"), "PLACED");
}

#[test]
fn an_array_element_explains_its_value_when_the_step_that_set_it_is_unknown() {
    assert_shows(
        &after_keys(watch_app_for_search(&with_bug(8, Bug::NoUndo)), "g 38 Enter w Tab ↑ → →"),
        "holds an old value",
    );
    let greedy = || watch_app_for_search(&Search::new(8, algorithm_named("greedy")));
    let app = after_keys(greedy(), "g 38 Enter w Tab");
    assert_shows(&app, "queens[0] belongs to the queen at");
    assert_shows(&after_keys(app, "Enter"), "PLACED");
    assert_shows(&after_keys(greedy(), "g 38 Enter i"), "continues with the flags algorithm");
}

#[test]
fn run_until_column_seven_is_reached() {
    let app = at_step_38("/ 7 Enter");
    assert_shows(&app, "step 56 of");
    assert_shows(&app, "Row 0, column 7");
    assert_shows(&after_keys(app, "b"), "step 38 of");
    let app = at_step_38("/ 7 Tab Enter");
    assert_shows(&app, "That event has not occurred before");
    assert_shows(&app, "step 38 of");
}

#[test]
fn run_until_the_current_call_returns() {
    assert_shows(
        &at_step_38("/ ↓ Enter"),
        "set(3) returns to line 29 of set(2), where i is still 4.",
    );
    assert_shows(&at_step_38("/ ↓ Tab Enter"), "set(3) is called");
    assert_shows(
        &after_keys(watch_app(8), "/ ↓ Enter"),
        "set(0) returns, and the call stack is now empty",
    );
}

#[test]
fn run_until_a_line_a_queen_or_a_change() {
    assert_shows(&at_step_38("/ ↓ ↓ 27 Enter"), "step 982 of");
    assert_shows(&at_step_38("/ ↑ ↑ Enter ↓ ↓ ↓ ↓ ↓ Enter"), "step 43 of");
    assert_shows(&at_step_38("/ ↑ Tab Enter → Enter"), "step 4 of");
    assert_shows(
        &after_keys(watch_app(3), "/ 2 Enter / ↓ ↓ 27 Enter"),
        "That event does not occur",
    );
}

#[test]
fn a_long_search_shows_progress_and_esc_stops_it() {
    let mut app = after_keys(watch_app(32), "/ ↓ ↓ 27");
    type_keys(&mut app, "Enter");
    for _ in 0..5 {
        app.do_work_slice();
    }
    assert_shows(&app, "Esc");
    type_keys(&mut app, "Esc");
    finish_work(&mut app);
    assert_eq!(watch_screen(&app).run().steps(), 0);
}

#[test]
fn manual_play_starts_from_the_current_board_and_can_fix_a_queen_for_the_search() {
    let app = at_step_38("i");
    let Screen::Manual(manual_screen) = app.screen().unwrap() else { panic!("{}", screen(&app)) };
    assert_eq!(manual_screen.manual.queens(), watch_screen(&at_step_38("")).run().queens());
    assert_eq!(screen(&after_keys(app, "w")), screen(&at_step_38("")));

    let app = at_step_38("i ↓ ↓ ↓ ↓ ↓ ↓ Enter w");
    assert!(watch_screen(&app).run().search().puzzle.fixed.contains(&Square { row: 7, col: 3 }));
    assert_eq!(screen(&after_keys(app, "b")), screen(&at_step_38("")));
}

#[test]
fn at_a_backtrack_why_starts_with_the_reason_that_the_column_ran_out() {
    let reason =
        "Column 4 has no squares left to try: 6 are attacked and 2 have already been tried";
    assert_shows(&at_step_38("w"), reason);
    assert_shows(&at_step_38("w ↓"), "Row 0, column 4 was rejected at step 12");
    assert_shows(&at_step_38("w Enter"), "step 12 of");
}
