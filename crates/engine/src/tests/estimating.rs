use super::*;

fn estimate(search: &Search, probes: u64) -> Option<Estimate> {
    let mut estimator = Estimator::new(search, 1)?;
    for _ in 0..probes {
        estimator.probe();
    }
    Some(estimator.estimate)
}

#[track_caller]
fn assert_within_error(figure: RunningMean, exact: u64, search: &Search) {
    let deviation = (figure.mean - exact as f64).abs();
    assert!(
        deviation <= 4.0 * figure.standard_error() + 1e-6,
        "{search:?}: {figure:?} for {exact}"
    );
}

#[test]
fn every_estimate_agrees_with_the_whole_run() {
    for search in [1, 3, 6].into_iter().flat_map(one_search_per_algorithm_and_bug) {
        let Some(estimate) = estimate(&search, 3_000) else {
            assert!(!search.fills_rows_or_columns_in_turn() || search.bug == Some(Bug::NoUndo));
            continue;
        };
        let exact = run_to_end(&search).counters();
        assert_within_error(estimate.nodes, exact.placed + 1, &search);
        assert_within_error(estimate.tests, exact.tests, &search);
        assert_within_error(estimate.steps, exact.steps, &search);
        assert_within_error(estimate.solutions, exact.solutions, &search);
    }
}

#[test]
fn estimates_agree_with_the_known_totals() {
    for row in include_str!("../../tests/data/totals.csv").lines().skip(1) {
        let fields: Vec<_> = row.split(',').map(|field| field.parse::<u64>().ok()).collect();
        let search = Search::new(fields[0].unwrap() as usize, Algorithm::default());
        let estimate = estimate(&search, 3_000).unwrap();
        for (figure, column) in [(estimate.solutions, 1), (estimate.tests, 3), (estimate.steps, 5)]
        {
            if let Some(exact) = fields[column] {
                assert_within_error(figure, exact, &search);
            }
        }
    }
    let twenty = Search::new(20, Algorithm::default());
    let solutions = estimate(&twenty, 10_000).unwrap().solutions;
    assert_within_error(solutions, 39_029_188_884, &twenty);
    assert!(solutions.standard_error() < solutions.mean / 3.0);
}
