use proptest::prelude::*;

use super::*;

/// Formats everything observable about a run, including its next 50 events.
fn observable_state(run: &Run) -> String {
    let depth = run.queens().len();
    let snapshot = run.snapshot();
    let n = run.search().n;
    let subtrees = |tree: &stepping::ExploredTree| {
        (0..n * n.min(depth + 1)).map(|k| tree.subtree(k / n, k % n)).collect::<Vec<_>>()
    };
    let data = (
        snapshot,
        run.choices_by_level().get(..depth),
        run.tree().map(|tree| (tree.nodes_per_depth(), subtrees(tree))),
    );
    let mut ahead = run.clone();
    let next: Vec<_> = (0..50).map(|_| ahead.step()).collect();
    format!("{:?} {:?} {:?} {data:?} {next:?}", run.counters(), run.last_event(), run.queens())
}

fn random_skippable_searches() -> impl Strategy<Value = Search> {
    prop_oneof![6..=9usize, 10..=MAX_N].prop_flat_map(|n| {
        let sizable: Vec<_> = one_search_per_algorithm_and_bug(n)
            .into_iter()
            .filter(Search::can_compute_subtree_sizes)
            .collect();
        prop::sample::select(sizable)
    })
}

fn random_searches() -> impl Strategy<Value = Search> {
    (1..=MAX_N).prop_flat_map(|n| prop::sample::select(one_search_per_algorithm_and_bug(n)))
}

proptest! {
    #![proptest_config(seeded_proptest_config(128))]

    #[test]
    fn seeking_and_stepping_back_give_the_state_that_stepping_gave(
        search in random_searches(),
        targets in prop::collection::vec(prop_oneof![0..300u64, 0..400_000u64], 1..5),
    ) {
        let mut run = Run::new(&search);
        let mut seeker = Seeker::new(&run);
        for target in targets.into_iter().flat_map(|target| [target + 1, target]) {
            let mut stepped = Run::new(&search);
            while stepped.steps() < target && stepped.step().is_some() {}
            let outcome = seeker.seek(&mut run, SeekGoal::Step(target));
            prop_assert_eq!(outcome == SeekOutcome::Arrived, stepped.steps() == target);
            prop_assert_eq!(observable_state(&run), observable_state(&stepped));
        }
    }
}

#[test]
fn the_survey_finds_the_length_and_every_solution() {
    let start = Run::new(&Search::new(4, Algorithm::default()));
    let mut measurement = RunMeasurement::new(&start);
    let mut seeker = Seeker::new(&start);
    while measurement.is_working() {
        measurement.measure_one_slice(&mut seeker);
    }
    assert_eq!(measurement.totals().map(|totals| totals.steps), Some(78));
    assert_eq!(measurement.solution_steps(), [31, 48]);
}

#[test]
fn the_survey_estimates_a_run_that_is_too_long_to_measure() {
    let start = Run::new(&Search::new(17, Algorithm::default()));
    let mut measurement = RunMeasurement::new(&start);
    let mut seeker = Seeker::new(&start);
    while measurement.is_working() {
        measurement.measure_one_slice(&mut seeker);
    }
    assert_eq!(measurement.totals(), None);
    // The run has about 143 billion steps.
    assert!((1.2e11..1.7e11).contains(&measurement.estimated_steps().unwrap()));
}

proptest! {
    #![proptest_config(seeded_proptest_config(48))]

    #[test]
    fn seeking_by_subtree_sizes_lands_where_stepping_does(
        search in random_skippable_searches(),
        goals in prop::collection::vec((0..4, 0..2_500_000u64), 1..4),
    ) {
        let mut run = Run::new(&search);
        let mut seeker = Seeker::new(&run);
        for (kind, number) in goals {
            let goal = match kind {
                0 => SeekGoal::Step(number),
                1 => SeekGoal::Solution(1 + number % 1500),
                2 => SeekGoal::Test(1 + number),
                _ => SeekGoal::Unplace { after: run.steps(), depth: 1 + number as usize % search.n },
            };
            let mut stepped = Run::new(&search);
            let Some(expected) = stepped.advance(goal, 3_000_000) else { continue };
            prop_assert_eq!(seeker.seek(&mut run, goal), expected);
            prop_assert_eq!(observable_state(&run), observable_state(&stepped));
        }
    }
}

#[test]
fn a_survey_by_subtrees_marks_each_solution_closely() {
    let start = Run::new(&Search::new(12, algorithm_named("bitmask")));
    let mut measurement = RunMeasurement::new(&start);
    let mut seeker = Seeker::new(&start);
    let mut run = start;
    while measurement.is_working() {
        measurement.measure_one_slice(&mut seeker);
    }
    let tolerance = measurement.totals().unwrap().steps / 400;
    while run.advance(run.next_solution(), u64::MAX) == Some(SeekOutcome::Arrived) {
        assert!(
            measurement.solution_steps().iter().any(|mark| mark.abs_diff(run.steps()) <= tolerance)
        );
    }
    assert_eq!(measurement.totals(), Some(run.counters()));
}

#[test]
fn the_last_step_of_an_unpruned_search_is_reached_in_closed_form() {
    for search in
        [Search::new(12, algorithm_named("brute")), Search::new(16, algorithm_named("rooks"))]
    {
        let mut run = Run::new(&search);
        Seeker::new(&run).seek(&mut run, SeekGoal::END);
        let stats = SearchTotalsCache::default().stats(&search, &count::ProgressMeter::default());
        let counters = run.counters();
        assert_eq!(
            (Some(counters.steps), Some(counters.solutions)),
            (stats.steps, stats.solutions)
        );
    }
}
