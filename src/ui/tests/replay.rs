//! The screen of the steps that a student's program has printed.

use super::*;
use crate::app::Prefs;
use crate::app::screens::Screen;
use crate::app::watchable::Printout;
use nqueens_checker::analysis::replay::Replay;
use nqueens_engine::{Algorithm, Event, Run, Search};

fn replaying(text: String, n: usize) -> App {
    let replay = Replay::read(&text, &Search::new(n, Algorithm::default()), None, None).unwrap();
    let prefs = Prefs::default();
    after(App::new(Screen::of(Printout::new(replay, text, None), &prefs), prefs), "<")
}

fn whole_search(n: usize) -> String {
    let mut run = Run::new(&Search::new(n, Algorithm::default()));
    let line = |event: Event| match event {
        Event::Place(at) | Event::Unplace(at) => {
            format!("{} {} {}\n", event.into_str(), at.row, at.col)
        }
        _ => String::new(),
    };
    std::iter::from_fn(|| run.step()).map(line).collect()
}

#[test]
fn its_source_is_what_was_printed_however_long_that_is() {
    let app = after(replaying(whole_search(8), 8), "2 g4203 Enter");
    assert!(screen(&app).contains("▶4111 unplace"), "{}", screen(&app));
}

#[test]
fn it_has_a_tree_and_answers_why_and_until() {
    let app = after(replaying(whole_search(4), 4), "> 3");
    assert!(screen(&app).contains("17 of 341 nodes"), "{}", screen(&app));
    let app = after(app, "< / 3 Enter");
    assert_eq!(watched(&app).run().queens().len(), 4);
    let app = after(app, "w ← ← ← ↑");
    assert!(
        prose(&screen(&app)).contains("row 1 of column 0 was placed at step 9"),
        "{}",
        screen(&app)
    );
}

#[test]
fn steps_that_are_no_walk_through_a_tree_get_none() {
    let app =
        after(replaying("place 0 0\nplace 2 1\nunplace 0 0\nplace 1 2\n".to_owned(), 4), "3 >");
    assert!(prose(&screen(&app)).contains("no tree from step 3"), "{}", screen(&app));
}
