//! What a teacher asks at step 38 of the 8-queens search, and the keys that answer it.

use ratatui::layout::Position;

use super::*;
use crate::app::screens::Screen;
use crate::app::tests::{settle, type_keys, watch_search};
use nqueens_engine::samples::{algorithm_named, with_bug};
use nqueens_engine::{Bug, Search, Square};

fn at_38(keys: &str) -> App {
    after(after(watch(8), "g 38 Enter"), keys)
}

#[track_caller]
fn says(app: &App, sentence: &str) {
    assert!(prose(&screen(app)).contains(sentence), "{}", screen(app));
}

#[test]
fn why_did_it_go_back_two_columns() {
    says(&at_38("w →"), "was refused at step 13: the queen at ─ 1,3 attacked it.");
    let app = at_38("w → ↓ ↓");
    says(&app, "A queen stood on row 3 of column 4 from step 15 to step 24.");
    let app = after(app, "Enter");
    says(&app, "step 15 of");
    says(&after(app, "b"), "step 38 of");
}

#[test]
fn who_set_a_flag_and_when() {
    let app = at_38("w Tab ↓ → → → → →");
    says(&app, "flag_dir1[6] was set at step 9, for the queen on row 4 of column 2.");
    says(&after(app, "Enter"), "step 9 of");
}

#[test]
fn a_cell_and_a_node_can_be_clicked() {
    let click = |app: &mut App, (x, y)| {
        let click = crate::ui::click(app, (80, 24), Position::new(x, y), None).unwrap();
        assert_eq!(app.click(click), None);
    };
    let mut app = at_38("");
    let cell = flag_place(&render(&app, 80, 24), "flag_dir1", 6);
    click(&mut app, cell);
    says(&app, "flag_dir1[6] was set at step 9");
    says(&after(app, "→"), "step 39 of");

    let mut app = after(watch(4), "n 4");
    let solution = place(&render(&app, 80, 24), "◆");
    click(&mut app, solution);
    says(&app, "the queen on row 2 of column 3, placed at step 30.");
}

#[test]
fn the_keys_walk_the_tree() {
    says(&at_38("w Tab Tab"), "the queen on row 1 of column 3, placed at step 11.");
    says(&at_38("w Tab Tab ←"), "row 0 of column 3, refused at step 10.");
    says(&at_38("w Tab Tab → → → → →"), "a queen on row 6 of column 3, to be placed at step 43.");
    says(&at_38("w Tab Tab ↑ ↑ ↑ ↑ ↑"), "The root");
}

#[test]
fn a_flag_that_a_bug_left_behind_leads_to_its_last_change() {
    let app = after(watch_search(&with_bug(5, Bug::NoUndo)), "u w Tab");
    says(&app, "is set, but for no queen on the board");
    says(&after(app, "Enter"), "PLACED");
}

#[test]
fn a_cell_says_what_it_holds_where_no_step_is_known() {
    says(&after(watch_search(&with_bug(8, Bug::NoUndo)), "g 38 Enter w Tab ↑ → →"), "is left over");
    let greedy = || watch_search(&Search::new(8, algorithm_named("greedy")));
    let app = after(greedy(), "g 38 Enter w Tab");
    says(&app, "queens[0] stands for the queen on");
    says(&after(app, "Enter"), "PLACED");
    says(&after(greedy(), "g 38 Enter i"), "flags goes on from a changed board");
}

#[test]
fn run_until_column_seven_is_reached() {
    let app = at_38("/ 7 Enter");
    says(&app, "step 56 of");
    says(&app, "Row 0 of column 7");
    says(&after(app, "b"), "step 38 of");
    let app = at_38("/ 7 Tab Enter");
    says(&app, "That has not happened before");
    says(&app, "step 38 of");
}

#[test]
fn what_happens_when_this_call_returns() {
    says(&at_38("/ ↓ Enter"), "set(3) returns to line 29 of set(2), where i is still 4.");
    says(&at_38("/ ↓ Tab Enter"), "set(3) is called");
    says(&after(watch(8), "/ ↓ Enter"), "set(0) returns, and no call is left");
}

#[test]
fn run_until_a_line_a_queen_or_a_change() {
    says(&at_38("/ ↓ ↓ 27 Enter"), "step 982 of");
    says(&at_38("/ ↑ ↑ Enter ↓ ↓ ↓ ↓ ↓ Enter"), "step 43 of");
    says(&at_38("/ ↑ Tab Enter → Enter"), "step 4 of");
    says(&after(watch(3), "/ 2 Enter / ↓ ↓ 27 Enter"), "That does not happen");
}

#[test]
fn a_long_search_shows_progress_and_esc_stops_it() {
    let mut app = after(watch(32), "/ ↓ ↓ 27");
    type_keys(&mut app, "Enter");
    for _ in 0..5 {
        app.work();
    }
    says(&app, "Esc");
    type_keys(&mut app, "Esc");
    settle(&mut app);
    assert_eq!(watched(&app).run().steps(), 0);
}

#[test]
fn what_if_she_stood_there() {
    let app = at_38("i");
    let Screen::Manual(by_hand) = app.screen().unwrap() else { panic!("{}", screen(&app)) };
    assert_eq!(by_hand.manual.queens(), watched(&at_38("")).run().queens());
    assert_eq!(screen(&after(app, "w")), screen(&at_38("")));

    let app = at_38("i ↓ ↓ ↓ ↓ ↓ ↓ Enter w");
    assert!(watched(&app).run().search().puzzle.fixed.contains(&Square { row: 7, col: 3 }));
    assert_eq!(screen(&after(app, "b")), screen(&at_38("")));
}
