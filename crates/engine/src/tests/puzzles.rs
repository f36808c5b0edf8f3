use proptest::prelude::*;

use strum::VariantArray;

use super::count::Meter;
use super::*;

/// Any algorithm that has levels, in either order, with a few blocks and fixed queens.
fn puzzles(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Search> {
    let with_size = |n: usize| {
        let squares = |most| {
            prop::collection::btree_set(
                (0..n, 0..n).prop_map(|(row, col)| Square { row, col }),
                0..most,
            )
        };
        (
            prop::sample::select(every_search(n)),
            prop::sample::select(Order::VARIANTS),
            squares(6),
            squares(3),
        )
    };
    sizes
        .prop_flat_map(with_size)
        .prop_map(|(search, order, blocked, fixed)| Search {
            order,
            puzzle: Puzzle { blocked, fixed },
            ..search
        })
        .prop_filter("it must make sense", |search| {
            search.has_levels() && search.validate().is_ok()
        })
}

fn solutions(search: &Search) -> Vec<Vec<Square>> {
    let mut run = Run::new(search);
    let next = || {
        (run.advance(run.next_solution(), u64::MAX) == Some(Outcome::Arrived)).then(|| run.answer())
    };
    std::iter::from_fn(next).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn machines_counts_and_stats_all_honour_a_puzzle(search in puzzles(3..=6)) {
        recursive::assert_matches_textbook(&search);
        let replayed = Stats::replayed(&search, &Meter::default());
        prop_assert_eq!(Some(count::solutions(&search, &Meter::default()) as u64), replayed.solutions);
        prop_assert_eq!(StatsCache::default().stats(&search, &Meter::default()), replayed);
    }

    #[test]
    fn a_puzzle_has_the_solutions_that_a_plain_filter_gives(search in puzzles(4..=9).prop_filter("queens", has_queens_tree)) {
        let Puzzle { blocked, fixed } = &search.puzzle;
        let mut expected = solutions(&Search { puzzle: Puzzle::default(), ..search.clone() });
        expected.retain(|board| fixed.iter().all(|queen| board.contains(queen)) && !blocked.iter().any(|block| board.contains(block)));
        prop_assert_eq!(count::solutions(&search, &Meter::default()), expected.len() as u128);
        let mut completion = Completion::new(&search);
        prop_assert_eq!(std::iter::repeat_with(|| completion.work()).flatten().next(), Some(!expected.is_empty()));
        prop_assert_eq!(solutions(&search), expected);
    }
}

#[test]
fn seeking_by_subtree_sizes_honours_a_puzzle() {
    let puzzle = Puzzle {
        blocked: [Square { row: 2, col: 7 }].into(),
        fixed: [Square { row: 9, col: 4 }].into(),
    };
    for &order in Order::VARIANTS {
        let search =
            Search { order, puzzle: puzzle.clone(), ..Search::new(12, Algorithm::default()) };
        let mut run = Run::new(&search);
        Seeker::new(&run).seek(&mut run, Goal::END);
        assert_eq!(run.counters(), finished(&search).counters());
    }
}
