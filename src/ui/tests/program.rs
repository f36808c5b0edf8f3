//! The screen of a student's traced program.

use std::io::Write;
use std::time::Duration;

use super::*;
use crate::app::Prefs;
use crate::app::screens::{ProgramScreen, Screen};
use crate::student::inspection::{Inspection, Task};
use crate::student::program::{Build, BuildFor, Language, Source, Stop};

const RIGHT: &str = include_str!("../../../tests/data/programs/loop_test.py");

/// The screen once the whole trace has come. `None` where there is no Python.
pub fn traced(text: &str, n: usize, prefs: Prefs) -> Option<App> {
    let source = Source::new("mine.py".into(), Some(Language::Python), text.to_owned());
    let stop = Stop::default();
    let Ok(build) = Build::new(source.clone(), BuildFor::Judging, &stop) else {
        assert!(std::env::var_os("NQUEENS_REQUIRE_COMPILERS").is_none(), "Python is missing");
        let _ = writeln!(std::io::stderr(), "skipped a traced program: there is no Python");
        return None;
    };
    let task = Task {
        build,
        hints: Default::default(),
        expect: None,
        time_limit: Duration::from_secs(60),
    };
    let screen = ProgramScreen::new(Inspection::start(task, n, stop), source, n, &prefs);
    let mut app = App::new(Screen::Program(Box::new(screen)), prefs);
    while app.screen().running().is_waiting() {
        std::thread::sleep(Duration::from_millis(5));
        app.tick(Duration::ZERO);
    }
    Some(app)
}

#[test]
fn x_goes_to_the_line_that_lets_an_attacked_queen_through() {
    let Some(app) = traced(&RIGHT.replace("row - earlier", "row + earlier"), 5, Prefs::default())
    else {
        return;
    };
    assert!(screen(&app).contains("x: first mistake, line 8"), "{}", screen(&app));
    let app = after(app, "x");
    insta::assert_snapshot!(screen(&app));
    assert!(prose(&screen(&app)).contains("the queens at 1,2 and 2,1 share a"));
    assert!(screen(&after(app, "b")).contains("step 0 of"));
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
    let shown = prose(&screen(&app));
    for part in [
        "search(0) col=1",
        "search(3) col=2",
        "cols 1 3 0 2",
        "queens: cols",
        "Solution 1: 1 3 0 2",
    ] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    let last = screen(&after(app, ">"));
    assert!(last.lines().any(|line| line.ends_with(" 2")) && last.contains("finished"), "{last}");
}

#[test]
fn without_queens_the_lines_are_still_shown_and_its_text_stays_text() {
    let text = "n = input()  # \u{7}\nname = '\\x1b[2J\\x07'\nprint(name)\nprint(2)\n";
    let Some(app) = traced(text, 4, Prefs::default()) else { return };
    assert!(prose(&screen(&app)).contains("No variable was found"));
    let last = screen(&after(app, "3>"));
    assert!(last.contains("name=") && !last.contains(['\u{7}', '\u{1b}']), "{last}");
}
