//! What a machine reports line by line has to add up to what it holds.

use super::describe::{LineKind, Passed, Stage, State};
use super::*;

#[test]
fn the_lines_of_a_step_lead_to_the_state_that_the_next_starts_from() {
    for search in (1..=5).flat_map(every_search) {
        let mut run = Run::new(&search);
        while let Some(event) = run.step() {
            let (told, held) = (run.moment(), run.state());
            let at = format!("{search:?} at step {}", run.steps());
            assert_eq!((told.event, &told.queens[..]), (Some(event), run.queens()), "{at}");
            assert_eq!(
                (&told.state.arrays, &told.state.levels),
                (&held.arrays, &held.levels),
                "{at}"
            );
            let arguments = |state: &State| {
                state.calls.iter().map(|call| call.arguments.clone()).collect::<Vec<_>>()
            };
            assert_eq!(arguments(&told.state), arguments(&held), "{at}");
            assert!(!told.lines.is_empty(), "{at}");
        }
    }
}

#[test]
fn a_step_is_described_alike_ahead_of_it_and_after_it() {
    for search in every_search(6) {
        let mut run = Run::new(&search);
        for _ in 0..1_200 {
            let mut last = None;
            run.next_lines(&mut |moment| last = Some(moment.clone()));
            if run.step().is_none() {
                break;
            }
            assert_eq!(last, Some(run.moment()), "{search:?} at step {}", run.steps());
        }
    }
}

#[test]
fn every_search_with_levels_descends_by_a_call_after_its_first_queen() {
    for search in every_search(8).into_iter().filter(Search::has_levels) {
        let mut run = Run::new(&search);
        run.advance(Goal::Step(2), 2);
        let is_descent = |line: &Passed| {
            (line.kind, line.stage, line.depth) == (LineKind::Call, Some(Stage::Descend), 2)
        };
        assert!(run.moment().lines.iter().any(is_descent), "{search:?}");
    }
}
