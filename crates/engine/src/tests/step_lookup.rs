//! Checks run-until and the step lookups against a whole run that is traced line by line.

use proptest::prelude::*;

use super::describe::{CellId, LineKind, Moment};
use super::provenance::Visit;
use super::*;

const MAX_STEPS: u64 = 3_000;

/// Returns the position and snapshot of the empty board, and then of every line of code in a run.
fn trace_every_line(search: &Search) -> Vec<(Spot, Moment)> {
    let mut run = Run::new(search);
    let mut all = Vec::new();
    all.push((Spot::at(0), run.moment()));
    loop {
        let step = run.steps();
        let lines_before_step = run.spare_lines();
        run.next_lines(&mut |snapshot| {
            let line = snapshot.lines.len();
            let position =
                if line > lines_before_step { Spot::at(step + 1) } else { Spot { step, line } };
            all.push((position, snapshot.clone()));
        });
        if run.step().is_none() {
            return all;
        }
    }
}

fn is_condition_met(until: Until, before: &Moment, now: &Moment) -> bool {
    let line = now.lines[now.lines.len() - 1];
    let has_level =
        |snapshot: &Moment, level| snapshot.state.levels.iter().any(|other| other.index == level);
    let value =
        |snapshot: &Moment, cell: CellId| snapshot.array(cell.array).cells[cell.index].value();
    match until {
        Until::Level(level) => has_level(now, level) && !has_level(before, level),
        Until::Queen(square) => now.queens.contains(&square) && !before.queens.contains(&square),
        Until::Change(cell) => value(now, cell) != value(before, cell),
        Until::Call(depth) => (line.kind, line.depth) == (LineKind::Call, depth),
        Until::Return(depth) => (line.kind, line.depth) == (LineKind::Return, depth),
        Until::Line(anchor) => line.id == anchor,
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn run_until_finds_the_nearest_line_that_meets_the_condition(
        search in (1..=4usize).prop_flat_map(|n| prop::sample::select(every_search(n))),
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
        seeker.seek(&mut run, Goal::Step(from.step));
        for until in [
            Until::Level(other.index(n)),
            Until::Queen(*other.get(&Vec::from_iter(Square::all(n)))),
            Until::Change(CellId { array: array.name, index: start.index(array.cells.len()) }),
            Until::Call(depth),
            Until::Return(depth),
            Until::Line(other.get(&all[1..]).1.lines.last().unwrap().id),
        ] {
            let hits = all.windows(2).filter(|pair| is_condition_met(until, &pair[0].1, &pair[1].1));
            let hits: Vec<_> = hits.map(|pair| pair[1].0).collect();
            for (direction, expected) in [
                (RunDirection::Forwards, hits.iter().find(|&hit| hit > from)),
                (RunDirection::Back, hits.iter().rfind(|&hit| hit < from)),
            ] {
                let mut run_until = Hunt::new(until, direction, *from, &run, &seeker);
                let found = std::iter::repeat_with(|| run_until.work(&run, &mut seeker)).flatten().next();
                prop_assert_eq!(found, Some(expected.copied()), "{:?} {:?} {:?}", until, direction, from);
            }
        }
    }
}

#[test]
fn run_until_searches_backwards_through_many_ranges() {
    let mut run = Run::new(&Search::new(10, Algorithm::default()));
    let mut seeker = Seeker::new(&run);
    seeker.seek(&mut run, Goal::END);
    let until = Until::Queen(Square::default());
    let from = Spot::at(run.steps());
    let mut run_until = Hunt::new(until, RunDirection::Back, from, &run, &seeker);
    let found = std::iter::repeat_with(|| run_until.work(&run, &mut seeker)).flatten().next();
    assert_eq!(found.flatten().map(Spot::whole_step), Some(1));
}

#[test]
fn the_step_of_every_tried_square_and_node_is_found() {
    for search in every_search(5).into_iter().filter(Search::has_levels) {
        let mut run = Run::new(&search);
        let mut nodes = Vec::new();
        let mut middle = run.clone();
        while let Some(event) = run.step()
            && run.steps() < MAX_STEPS
        {
            let snapshot = run.moment();
            if matches!(event, Event::Place(_) | Event::Reject(..)) {
                nodes.push((snapshot.path(), run.steps(), event));
            }
            for square in Square::all(5) {
                if let Some(visit) = provenance::visit(&run, &snapshot, square) {
                    let step = match visit {
                        Visit::Refused(step) => step,
                        Visit::Placed(subtree) => subtree.placed_at,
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
                provenance::reaches(&middle, &path),
                Some((step, event)),
                "{search:?} {path:?}"
            );
            assert!(
                provenance::children(&middle, &path[..path.len() - 1])
                    .contains(&path[path.len() - 1])
            );
        }
    }
}
