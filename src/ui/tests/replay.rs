//! Tests the screen that replays the steps that a student's program has printed.

use super::*;
use crate::app::Prefs;
use crate::app::screens::Screen;
use crate::app::watchable::ReplayedOutput;
use nqueens_checker::analysis::replay::Replay;
use nqueens_engine::{Algorithm, Event, Run, Search};

fn replay_app(text: String, n: usize) -> App {
    let replay = Replay::read(&text, &Search::new(n, Algorithm::default()), None, None).unwrap();
    let prefs = Prefs::default();
    after_keys(
        App::new(Screen::for_subject(ReplayedOutput::new(replay, text, None), &prefs), prefs),
        "<",
    )
}

fn printed_steps(n: usize) -> String {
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
fn the_code_pane_of_a_replay_shows_the_printed_output_at_any_length() {
    let app = after_keys(replay_app(printed_steps(8), 8), "2 g4203 Enter");
    assert!(screen(&app).contains("▶4111 unplace"), "{}", screen(&app));
}

#[test]
fn a_replay_has_a_search_tree_breakpoints_and_square_explanations() {
    let app = after_keys(replay_app(printed_steps(4), 4), "> 3");
    assert!(screen(&app).contains("17 of 341 nodes"), "{}", screen(&app));
    let app = after_keys(app, "< / 3 Enter");
    assert_eq!(watch_screen(&app).run().queens().len(), 4);
    let app = after_keys(app, "w ← ← ← ↑");
    assert!(
        join_lines(&screen(&app)).contains("row 1, column 0 was placed at step 9"),
        "{}",
        screen(&app)
    );
}

#[test]
fn a_replay_that_is_not_depth_first_has_no_search_tree() {
    let app = after_keys(
        replay_app("place 0 0\nplace 2 1\nunplace 0 0\nplace 1 2\n".to_owned(), 4),
        "3 >",
    );
    assert!(join_lines(&screen(&app)).contains("cannot be drawn from step 3"), "{}", screen(&app));
}
