//! The screen of a student's traced program.

use super::*;
use crate::app::tests::settle;
use crate::app::watchable::Program;
use crate::app::{Click, Effect, Prefs, Target};
use nqueens_checker::analysis::program::{Language, Source};
use nqueens_checker::analysis::run_update::RunUpdate;
use nqueens_checker::runner::{BackgroundDiagnosis, RunOptions, StopToken};
use nqueens_engine::{Goal, RunPosition};
use nqueens_text::msg;

const RIGHT: &str = include_str!("../../../tests/data/programs/loop_test.py");
const STALE: &str = include_str!("../../../docs/examples/mine.py");

fn source(text: &str) -> Source {
    Source::new("mine.py".into(), Some(Language::Python), text.to_owned())
}

/// All that is heard of a run. `None` where there is no Python.
fn news(text: &str, n: usize) -> Option<Vec<RunUpdate>> {
    if !nqueens_testing::can_run("mine.py") {
        return None;
    }
    let terms = RunOptions { fix_budget: std::time::Duration::MAX, ..RunOptions::new(n) };
    let inspection = BackgroundDiagnosis::start(source(text), terms, &StopToken::default());
    inspection.built.recv().unwrap().unwrap();
    Some(inspection.updates.iter().collect())
}

fn hear(app: &mut App, news: Vec<RunUpdate>) {
    for news in news {
        assert_eq!(app.hear(news), None);
    }
    settle(app);
}

fn waiting(text: &str, n: usize, prefs: Prefs) -> App {
    App::debugging(Program::new(source(text), n, None), prefs)
}

/// The screen once the whole trace has come.
pub fn traced(text: &str, n: usize, prefs: Prefs) -> Option<App> {
    let mut app = waiting(text, n, prefs);
    hear(&mut app, news(text, n)?);
    Some(app)
}

fn wide(app: &App) -> String {
    text(&render(app, 120, 30))
}

#[test]
fn x_goes_to_the_line_that_lets_an_attacked_queen_through() {
    let Some(app) = traced(&RIGHT.replace("row - earlier", "row + earlier"), 5, Prefs::default())
    else {
        return;
    };
    assert!(screen(&app).contains("x goes to the step"), "{}", screen(&app));
    let app = after(app, "x");
    insta::assert_snapshot!(screen(&app));
    assert!(prose(&screen(&app)).contains("the queens at 1,2 and 2,1 share a"));
    assert!(screen(&after(app, "b")).contains("step 0 of"));
}

#[test]
fn the_line_to_change_comes_after_x_and_the_edit_only_on_f() {
    let Some(app) = traced(STALE, 6, Prefs::default()) else { return };
    let edit = "rising[row + col] = False";
    assert!(!prose(&wide(&app)).contains("undo what was done"));
    let app = after(app, "x");
    assert!(prose(&wide(&app)).contains("After line 16, undo") && !wide(&app).contains(edit));
    let app = after(app, "f");
    assert!(wide(&app).contains(edit), "{}", wide(&app));
    assert!(!wide(&after(app, "Esc")).contains(edit));
}

#[test]
fn a_step_and_a_line_look_the_same_however_they_were_reached() {
    let Some(mut app) = traced(RIGHT, 4, Prefs::default()) else { return };
    for mode in ["<", "j<"] {
        press(&mut app, mode);
        let mut seen = Vec::new();
        for _ in 0..60 {
            seen.push(screen(&app));
            press(&mut app, "l");
        }
        for expected in seen.into_iter().rev() {
            press(&mut app, "h");
            assert_eq!(screen(&app), expected);
        }
    }
}

#[test]
fn the_calls_the_variables_and_the_output_are_the_programs_own() {
    let Some(app) = traced(RIGHT, 4, Prefs::default()) else { return };
    let app = after(app, "n3");
    let shown = prose(&wide(&app));
    for part in [
        "search(0) col=1",
        "search(3) col=2",
        "1 3 0 2",
        "found=0",
        "queens: cols",
        "Solution 1: 1 3 0 2",
    ] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    let last = screen(&after(app, ">"));
    assert!(prose(&last).contains("─ 2 ") && last.contains("finished"), "{last}");
}

#[test]
fn without_queens_the_lines_are_still_shown_and_its_text_stays_text() {
    let text = "n = input()  # \u{7}\nname = '\\x1b[2J\\x07'\nprint(name)\nprint(2)\n";
    let Some(app) = traced(text, 4, Prefs::default()) else { return };
    assert!(prose(&screen(&app)).contains("No variable was found"));
    let last = screen(&after(app, "3>"));
    assert!(last.contains("name=") && !last.contains(['\u{7}', '\u{1b}']), "{last}");
}

#[test]
fn the_wrong_line_is_shown_whole_at_every_size() {
    let Some(app) = traced(STALE, 6, Prefs::default()) else { return };
    let app = after(app, "x");
    for (width, height) in [(80, 24), (120, 30), (160, 48), (40, 36)] {
        let shown = text(&render(&app, width, height));
        for part in ["✗13", "column[col]", "rising[row + col]", "falling[row - col + n]:"] {
            assert!(shown.contains(part) && !shown.contains("n…"), "{part}: {shown}");
        }
    }
}

#[test]
fn a_cell_tells_which_line_set_it_and_enter_goes_there() {
    let Some(app) = traced(STALE, 6, Prefs::default()) else { return };
    let mut app = after(app, "x");
    let at = flag_place(&render(&app, 120, 30), "  rising ", 7);
    let click = crate::ui::click(&app, (120, 30), at.into(), None).unwrap();
    assert!(
        matches!(click, Click::PointsAt(Target::Cell(cell)) if cell.array == "rising" && cell.index == 7)
    );
    app.click(click);
    assert!(
        prose(&wide(&app)).contains("rising[7] is true. Line 15 was the last to change it"),
        "{}",
        wide(&app)
    );
    let app = after(app, "Enter");
    assert!(wide(&app).contains("▶15"), "{}", wide(&app));
    assert!(wide(&after(app, "→")).contains("step 15 of"));
}

#[test]
fn a_square_a_node_and_the_gallery_know_their_steps() {
    let Some(mut app) = traced(RIGHT, 6, Prefs::default()) else { return };
    let mut ours = crate::app::tests::watch_search(&nqueens_engine::Search::new(
        6,
        nqueens_engine::Algorithm::from_name("promising").unwrap(),
    ));
    for keys in [
        "g100 Enter w ↑ Enter",
        "n w Tab Tab ← ↓ Enter",
        "v → → Enter",
        "< / 5 Enter",
        "/ ↑ ↑ Enter → Enter",
        "o",
        "p",
    ] {
        press(&mut app, keys);
        press(&mut ours, keys);
        assert_eq!(watched(&app).player.spot(), watched(&ours).player.spot(), "{keys}");
    }
}

#[test]
fn it_runs_until_a_line_a_return_or_a_change() {
    let Some(app) = traced(RIGHT, 4, Prefs::default()) else { return };
    let app = after(app, "/ ↓ ↓ 16 Enter");
    assert!(wide(&app).contains("▶16") && wide(&app).contains("found=0"), "{}", wide(&app));
    let app = after(app, "/ ↓ Enter");
    assert!(wide(&app).contains("▶17") && wide(&app).contains("↩21"), "{}", wide(&app));
    let app = after(app, "/ ↑ Enter Enter");
    assert!(wide(&app).contains("▶21") && wide(&app).contains("row=0  col=2"), "{}", wide(&app));
}

#[test]
fn x_and_a_first_step_wait_for_the_trace() {
    let Some(heard) = news(STALE, 6) else { return };
    let mut app = after(waiting(STALE, 6, Prefs::default()), "x");
    assert!(screen(&app).contains("as soon as it is found"));
    hear(&mut app, heard);
    assert!(screen(&app).contains("WRONG") && !screen(&app).contains("as soon as"));

    let mut app = waiting(RIGHT, 4, Prefs::default());
    app.open_at(Goal::Solution(2));
    hear(&mut app, news(RIGHT, 4).unwrap());
    assert!(screen(&app).contains("Solution 2: 2 0 3 1"));
}

#[test]
fn a_save_runs_it_again_at_the_same_step_and_one_that_does_not_build_keeps_the_last_run() {
    let Some(app) = traced(STALE, 6, Prefs::default()) else { return };
    let mut app = after(app, "2 g20 Enter");
    assert_eq!(app.hear(RunUpdate::Saved), Some(Effect::RunAgain));
    hear(
        &mut app,
        vec![RunUpdate::BuildFailed(msg!("word.plain", text = "mine.py:3: SyntaxError"))],
    );
    assert!(screen(&app).contains("mine.py:3: SyntaxError") && screen(&app).contains("step 20 of"));

    let crashing = format!("missing()\n{STALE}");
    hear(&mut app, vec![RunUpdate::Started(source(&crashing))]);
    hear(&mut app, news(&crashing, 6).unwrap());
    assert!(screen(&app).contains("crashed"));

    let fixed = STALE.replace("column[col] = falling", "column[col] = rising[row + col] = falling");
    hear(&mut app, vec![RunUpdate::Started(source(&fixed))]);
    hear(&mut app, news(&fixed, 6).unwrap());
    assert!(screen(&app).contains("right") && !screen(&app).contains("SyntaxError"));
    let watch = watched(&app);
    assert_eq!((watch.player.spot(), watch.panes.view.into_str()), (RunPosition::at(20), "code"));
}

#[test]
fn sets_and_grids_are_boxes_and_a_list_of_results_is_text() {
    let text = RIGHT
        .replace(
            "found = 0",
            "found, parts = 0, [0.5] * n\nseen, grid, all = set(), [['.'] * n for _ in range(9)], []",
        )
        .replace("found += 1", "found += 1; all.append(cols[:])")
        .replace("cols[row] = col", "cols[row] = col; seen.add(row - col); grid[row][col] = 'Q'");
    let Some(app) = traced(&text, 4, Prefs::default()) else { return };
    let shown = prose(&super::text(&render(&after(app, "n n"), 160, 48)));
    for part in ["-3 -2 -1 0 1 2", "[0] Q Q Q .", "all=[[1 3 0 2]]", "parts=[0.5 0.5 0.5 0.5]"] {
        assert!(shown.contains(part) && !shown.contains("[4]"), "{part}: {shown}");
    }
}

#[test]
fn why_and_until_tell_only_what_this_run_did() {
    let Some(short) =
        traced(&RIGHT.replace("col in range(n)", "col in range(n - 1)"), 4, Prefs::default())
    else {
        return;
    };
    let said = prose(&wide(&after(short, "> ← w ↑ ↑ ↑ ← ← ← →")));
    assert!(
        said.contains("your program came to no solution") && !said.contains("Everything"),
        "{said}"
    );

    let twice =
        traced(&RIGHT.replace("search(0)\n", "search(0)\nsearch(0)\n"), 4, Prefs::default())
            .unwrap();
    assert!(prose(&wide(&after(twice, "g81 Enter w"))).contains("refused at step 81"));

    let undoing =
        after(traced(STALE, 6, Prefs::default()).unwrap(), "g20 Enter / ↑ Enter → → → Enter");
    assert_eq!(watched(&undoing).player.spot(), RunPosition::at(22));
}

#[test]
fn a_recursion_thousands_of_calls_deep_is_shown() {
    let text = "import sys\nsys.setrecursionlimit(9000)\nk = 6000\ndef go():\n    global k\n    k -= 1\n    if k: go()\ngo()\n";
    let Some(app) = traced(text, 4, Prefs::default()) else { return };
    assert!(wide(&after(app, "3 g9000 Enter")).contains("more"));
}
