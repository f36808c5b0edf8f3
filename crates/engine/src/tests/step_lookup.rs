//! Checks run-until and the step lookups against a whole run that is traced line by line.

use proptest::prelude::*;

use super::describe::{ElementId, LineKind, Snapshot};
use super::provenance::SquareOutcome;
use super::*;

const MAX_STEPS: u64 = 3_000;

/// Returns the position and snapshot of the empty board, and then of every line of code in a run.
fn trace_every_line(search: &Search) -> Vec<(RunPosition, Snapshot)> {
    let mut run = Run::new(search);
    let mut all = Vec::new();
    all.push((RunPosition::at_step(0), run.snapshot()));
    loop {
        let step = run.steps();
        let lines_before_step = run.lines_before_next_step();
        run.for_each_line_of_next_step(&mut |snapshot| {
            let line = snapshot.lines.len();
            let position = if line > lines_before_step {
                RunPosition::at_step(step + 1)
            } else {
                RunPosition { step, line }
            };
            all.push((position, snapshot.clone()));
        });
        if run.step().is_none() {
            return all;
        }
    }
}

fn is_condition_met(until: StopCondition, before: &Snapshot, now: &Snapshot) -> bool {
    let line = now.lines[now.lines.len() - 1];
    let has_level =
        |snapshot: &Snapshot, level| snapshot.state.levels.iter().any(|other| other.index == level);
    let value = |snapshot: &Snapshot, cell: ElementId| {
        snapshot.array(cell.array).elements[cell.index].value()
    };
    match until {
        StopCondition::Level(level) => has_level(now, level) && !has_level(before, level),
        StopCondition::Queen(square) => {
            now.queens.contains(&square) && !before.queens.contains(&square)
        }
        StopCondition::Change(cell) => value(now, cell) != value(before, cell),
        StopCondition::Call(depth) => (line.kind, line.depth) == (LineKind::Call, depth),
        StopCondition::Return(depth) => (line.kind, line.depth) == (LineKind::Return, depth),
        StopCondition::Line(anchor) => line.id == anchor,
    }
}

proptest! {
    #![proptest_config(seeded_proptest_config(150))]

    #[test]
    fn run_until_finds_the_nearest_line_that_meets_the_condition(
        search in (1..=4usize).prop_flat_map(|n| prop::sample::select(one_search_per_algorithm_and_bug(n))),
        start: prop::sample::Index,
        other: prop::sample::Index,
    ) {
        let all = trace_every_line(&search);
        let n = search.n;
        let (from, snapshot) = start.get(&all);
        let array = other.get(&snapshot.state.arrays);
        let depth = snapshot.state.calls.len().max(1);
        let mut run = Run::new(&search);
        let mut seeker = Seeker::new(&run);
        seeker.seek(&mut run, SeekGoal::Step(from.step));
        for until in [
            StopCondition::Level(other.index(n)),
            StopCondition::Queen(*other.get(&Vec::from_iter(Square::all(n)))),
            StopCondition::Change(ElementId { array: array.name, index: start.index(array.elements.len()) }),
            StopCondition::Call(depth),
            StopCondition::Return(depth),
            StopCondition::Line(other.get(&all[1..]).1.lines.last().unwrap().id),
        ] {
            let hits = all.windows(2).filter(|pair| is_condition_met(until, &pair[0].1, &pair[1].1));
            let hits: Vec<_> = hits.map(|pair| pair[1].0).collect();
            for (direction, expected) in [
                (RunDirection::Forwards, hits.iter().find(|&hit| hit > from)),
                (RunDirection::Back, hits.iter().rfind(|&hit| hit < from)),
            ] {
                let mut run_until = RunUntil::new(until, direction, *from, &run, &seeker);
                let found = std::iter::repeat_with(|| run_until.find_stop_one_slice(&run, &mut seeker)).flatten().next();
                prop_assert_eq!(found, Some(expected.copied()), "{:?} {:?} {:?}", until, direction, from);
            }
        }
    }
}

#[test]
fn run_until_searches_backwards_through_many_ranges() {
    let mut run = Run::new(&Search::new(10, Algorithm::default()));
    let mut seeker = Seeker::new(&run);
    seeker.seek(&mut run, SeekGoal::END);
    let until = StopCondition::Queen(Square::default());
    let from = RunPosition::at_step(run.steps());
    let mut run_until = RunUntil::new(until, RunDirection::Back, from, &run, &seeker);
    let found = std::iter::repeat_with(|| run_until.find_stop_one_slice(&run, &mut seeker))
        .flatten()
        .next();
    assert_eq!(found.flatten().map(RunPosition::containing_step), Some(1));
}

#[test]
fn the_step_of_every_tried_square_and_node_is_found() {
    for search in one_search_per_algorithm_and_bug(5)
        .into_iter()
        .filter(Search::fills_rows_or_columns_in_turn)
    {
        let mut run = Run::new(&search);
        let mut nodes = Vec::new();
        let mut middle = run.clone();
        while let Some(event) = run.step()
            && run.steps() < MAX_STEPS
        {
            let snapshot = run.snapshot();
            if matches!(event, Event::Place(_) | Event::Reject(..)) {
                nodes.push((snapshot.tree_path(), run.steps(), event));
            }
            for square in Square::all(5) {
                if let Some(visit) = provenance::find_square_outcome(&run, &snapshot, square) {
                    let step = match visit {
                        SquareOutcome::Rejected(step) => step,
                        SquareOutcome::Placed(subtree) => subtree.placed_at,
                    };
                    let last = nodes.iter().rfind(|node| node.0.last() == Some(&square));
                    assert_eq!(Some(step), last.map(|node| node.1), "{search:?} {square:?}");
                }
            }
            if run.steps() == 40 {
                middle = run.clone();
            }
        }
        for (path, step, event) in nodes.into_iter().step_by(3) {
            assert_eq!(
                provenance::find_step_of_node(&middle, &path),
                Some((step, event)),
                "{search:?} {path:?}"
            );
            assert!(
                provenance::squares_tried_below(&middle, &path[..path.len() - 1])
                    .contains(&path[path.len() - 1])
            );
        }
    }
}
