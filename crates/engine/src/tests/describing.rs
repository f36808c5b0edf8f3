//! Checks that a machine's line-by-line reports are consistent with its actual state.

use super::describe::{ExecutedLine, FlowchartStage, LineKind, MachineState};
use super::*;

#[test]
fn reported_lines_reproduce_the_machine_state() {
    for search in (1..=5).flat_map(one_search_per_algorithm_and_bug) {
        let mut run = Run::new(&search);
        while let Some(event) = run.step() {
            let reported = run.snapshot();
            let actual = run.state();
            let at = format!("{search:?} at step {}", run.steps());
            assert_eq!((reported.event, &reported.queens[..]), (Some(event), run.queens()), "{at}");
            assert_eq!(
                (&reported.state.arrays, &reported.state.levels),
                (&actual.arrays, &actual.levels),
                "{at}"
            );
            let arguments = |state: &MachineState| {
                state.calls.iter().map(|call| call.arguments.clone()).collect::<Vec<_>>()
            };
            assert_eq!(arguments(&reported.state), arguments(&actual), "{at}");
            assert!(!reported.lines.is_empty(), "{at}");
        }
    }
}

#[test]
fn a_step_has_the_same_description_before_and_after_it_runs() {
    for search in one_search_per_algorithm_and_bug(6) {
        let mut run = Run::new(&search);
        for _ in 0..1_200 {
            let mut last = None;
            run.for_each_line_of_next_step(&mut |snapshot| last = Some(snapshot.clone()));
            if run.step().is_none() {
                break;
            }
            assert_eq!(last, Some(run.snapshot()), "{search:?} at step {}", run.steps());
        }
    }
}

#[test]
fn every_search_with_levels_recurses_after_its_first_queen() {
    for search in one_search_per_algorithm_and_bug(8)
        .into_iter()
        .filter(Search::fills_rows_or_columns_in_turn)
    {
        let mut run = Run::new(&search);
        run.advance(SeekGoal::Step(2), 2);
        let is_descent = |line: &ExecutedLine| {
            (line.kind, line.stage, line.depth)
                == (LineKind::Call, Some(FlowchartStage::Descend), 2)
        };
        assert!(run.snapshot().lines.iter().any(is_descent), "{search:?}");
    }
}
