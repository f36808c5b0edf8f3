use strum::VariantArray;

use super::count::ProgressMeter;
use super::*;

/// Parses each row of a CSV table into a list of numbers.
fn parse_rows(csv: &str) -> impl Iterator<Item = Vec<u64>> {
    csv.lines()
        .skip(1)
        .map(|line| line.split([',', ' ']).map(|field| field.parse().unwrap()).collect())
}

const TOTALS: &str = include_str!("../../tests/data/totals.csv");
const FIRST_SOLUTIONS: &str = include_str!("../../tests/data/first-solutions.csv");

#[test]
fn totals_agree_with_the_table() {
    for row in parse_rows(TOTALS).filter(|row| row[0] <= 12) {
        let counters = run_to_end(&Search::new(row[0] as usize, Algorithm::default())).counters();
        let expected = Counters {
            solutions: row[1],
            tests: row[3],
            placed: row[4],
            removed: row[4],
            steps: row[5],
        };
        assert_eq!(counters, expected);
    }
}

#[test]
fn first_solutions_agree_with_the_table() {
    for row in parse_rows(FIRST_SOLUTIONS) {
        let mut run = Run::new(&Search::new(row[0] as usize, Algorithm::default()));
        assert_eq!(Seeker::new(&run).seek(&mut run, SeekGoal::Solution(1)), SeekOutcome::Arrived);
        let Counters { steps, tests, placed, .. } = run.counters();
        assert_eq!([steps, tests, placed], row[1..4]);
        assert!(
            run.choices_by_level()
                .iter()
                .map(|&choice| u64::from(choice))
                .eq(row[4..].iter().copied())
        );
    }
}

/// Returns the run at each solution that a search reports, and whether that solution is valid.
fn reported_solutions(search: &Search) -> Vec<(Run, bool)> {
    let mut run = Run::new(search);
    let mut reported = Vec::new();
    while run.advance(run.next_solution(), u64::MAX) == Some(SeekOutcome::Arrived) {
        let is_valid = search.first_conflict(&run.printed_board()).is_none();
        reported.push((run.clone(), is_valid));
    }
    reported
}

fn count_reported_and_valid(search: &Search) -> (usize, usize) {
    let reported = reported_solutions(search);
    (reported.len(), reported.iter().filter(|(_, is_valid)| *is_valid).count())
}

#[test]
fn each_algorithm_reports_the_expected_count_for_n_8() {
    for &algorithm in Algorithm::all() {
        let expected = match algorithm.name() {
            "greedy" => (131, 0),
            "rooks" => (40_320, 40_320),
            _ => (92, 92),
        };
        assert_eq!(count_reported_and_valid(&Search::new(8, algorithm)), expected, "{algorithm:?}");
    }
    let brute = run_to_end(&Search::new(8, algorithm_named("brute"))).counters();
    assert_eq!(brute.steps - brute.placed - brute.removed, 16_777_216);
}

#[test]
fn greedy_reports_fewer_boards_as_its_reach_grows() {
    let mut by_reach = [0; 8];
    for (run, _) in reported_solutions(&Search::new(8, algorithm_named("greedy"))) {
        let describe::Value::Int(reach) = run.snapshot().state.calls[0].arguments[0].1 else {
            panic!()
        };
        by_reach[reach as usize - 1] += 1;
    }
    assert_eq!(by_reach, [42, 25, 24, 24, 11, 5, 0, 0]);
    assert_eq!(count_reported_and_valid(&Search::new(4, algorithm_named("greedy"))), (13, 6));
}

#[test]
fn each_bug_reports_the_known_number_of_boards() {
    let figures = Bug::VARIANTS
        .iter()
        .copied()
        .map(|bug| [4, 5, 8].map(|n| count_reported_and_valid(&with_bug(n, bug))))
        .collect::<Vec<_>>();
    let expected = [
        [(4, 0), (11, 2), (227, 4)],
        [(0, 0), (1, 1), (0, 0)],
        [(0, 0), (4, 4), (0, 0)],
        [(7, 2), (23, 10), (2113, 92)],
    ];
    assert_eq!(figures, expected);
}

#[test]
fn every_bug_causes_an_early_difference_from_n_4_up() {
    for (n, bug) in (4..=MAX_N).flat_map(|n| Bug::VARIANTS.iter().copied().map(move |bug| (n, bug)))
    {
        assert!(
            first_difference(&with_bug(n, bug)).is_some_and(|(step, _)| step < 5_000),
            "{n} {bug:?}"
        );
    }
    assert_eq!(first_difference(&with_bug(5, Bug::OneDiagonal)).unwrap().0, 3);
    assert_eq!(first_difference(&with_bug(1, Bug::NoUndo)), None);
}

#[test]
fn the_counter_and_the_seeker_agree_with_the_table() {
    for row in parse_rows(TOTALS).filter(|row| row[0] <= 14) {
        let search = Search::new(row[0] as usize, Algorithm::default());
        let meter = ProgressMeter::default();
        assert_eq!(
            [count::solutions(&search, &meter), count::unique_solutions(&search, &meter)],
            [row[1].into(), row[2].into()]
        );
        assert_eq!(count::nodes_per_level(&search, &meter)[..search.n], row[7..]);
        let mut run = Run::new(&search);
        assert_eq!(Seeker::new(&run).seek(&mut run, SeekGoal::END), SeekOutcome::Ended);
        let expected = Counters {
            solutions: row[1],
            tests: row[3],
            placed: row[4],
            removed: row[4],
            steps: row[5],
        };
        assert_eq!(
            (run.counters(), &run.tree().unwrap().nodes_per_depth()[..]),
            (expected, &row[6..])
        );
    }
}

#[test]
fn counts_and_stats_match_running_the_machines() {
    let meter = ProgressMeter::default();
    for search in (1..=6).flat_map(one_search_per_algorithm_and_bug) {
        let replayed = SearchTotals::from_full_run(&search, &meter);
        assert_eq!(SearchTotalsCache::default().stats(&search, &meter), replayed, "{search:?}");
        assert_eq!(
            Some(count::solutions(&search, &meter) as u64),
            replayed.solutions,
            "{search:?}"
        );
    }
}

#[test]
fn unique_count_equals_the_number_of_first_solutions_in_each_symmetry_class() {
    for search in (1..=8).flat_map(|n| {
        [Algorithm::default(), algorithm_named("rooks")].map(|algorithm| Search::new(n, algorithm))
    }) {
        let firsts = reported_solutions(&search)
            .iter()
            .filter(|(run, _)| {
                symmetry::is_first_of_symmetry_class(run.search(), run.choices_by_level())
            })
            .count();
        assert_eq!(
            count::unique_solutions(&search, &ProgressMeter::default()),
            firsts as u128,
            "{search:?}"
        );
    }
}

#[test]
fn promising_forward_and_mrv_agree_with_their_table() {
    for line in include_str!("../../tests/data/more-algorithms.csv").lines().skip(1) {
        let fields: Vec<_> = line.split(',').collect();
        let search = Search::new(fields[1].parse().unwrap(), algorithm_named(fields[0]));
        let mut run = Run::with_read_counting(&search);
        run.advance(SeekGoal::Solution(1), u64::MAX);
        let pos = run.choices_by_level().iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        assert_eq!(
            format!("{},{},{pos}", run.steps(), run.counters().placed),
            fields[8..].join(",")
        );
        if fields[2].is_empty() {
            continue;
        }
        run.advance(SeekGoal::END, u64::MAX);
        let Counters { steps, tests, placed, removed, solutions } = run.counters();
        let wipeouts = steps - tests - removed - solutions;
        let figures = [solutions, tests, placed, wipeouts, steps, run.reads().unwrap()];
        assert_eq!(figures.map(|figure| figure.to_string()), fields[2..8], "{search:?}");
    }
}
