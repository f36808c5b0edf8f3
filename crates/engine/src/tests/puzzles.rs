use proptest::prelude::*;

use strum::VariantArray;

use super::count::ProgressMeter;
use super::*;

/// Generates searches by any algorithm that has levels, in either order, with a few blocked squares
/// and fixed queens.
fn random_puzzles(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Search> {
    let with_size = |n: usize| {
        let squares = |max_count| {
            prop::collection::btree_set(
                (0..n, 0..n).prop_map(|(row, col)| Square { row, col }),
                0..max_count,
            )
        };
        (
            prop::sample::select(one_search_per_algorithm_and_bug(n)),
            prop::sample::select(FillOrder::VARIANTS),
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
        .prop_filter("the search must be valid", |search| {
            search.fills_rows_or_columns_in_turn() && search.validate().is_ok()
        })
}

fn all_solutions(search: &Search) -> Vec<Vec<Square>> {
    let mut run = Run::new(search);
    let mut boards = Vec::new();
    while run.advance(run.next_solution(), u64::MAX) == Some(SeekOutcome::Arrived) {
        boards.push(run.printed_board());
    }
    boards
}

proptest! {
    #![proptest_config(seeded_proptest_config(200))]

    #[test]
    fn machines_counts_and_stats_all_honour_a_puzzle(search in random_puzzles(3..=6)) {
        recursive::assert_matches_textbook(&search);
        let replayed = SearchTotals::from_full_run(&search, &ProgressMeter::default());
        let count = count::solutions(&search, &ProgressMeter::default());
        prop_assert_eq!(Some(count as u64), replayed.solutions);
        prop_assert_eq!(SearchTotalsCache::default().stats(&search, &ProgressMeter::default()), replayed);
    }

    #[test]
    fn puzzle_solutions_match_filtering_all_solutions(
        search in random_puzzles(4..=9).prop_filter("queens", has_safe_placement_tree),
    ) {
        let Puzzle { blocked, fixed } = &search.puzzle;
        let mut expected = all_solutions(&Search { puzzle: Puzzle::default(), ..search.clone() });
        expected.retain(|board| {
            fixed.iter().all(|queen| board.contains(queen))
                && !blocked.iter().any(|block| board.contains(block))
        });
        prop_assert_eq!(count::solutions(&search, &ProgressMeter::default()), expected.len() as u128);
        let mut completion = CompletionSearch::new(&search);
        let can_complete = std::iter::repeat_with(|| completion.search_one_slice()).flatten().next();
        prop_assert_eq!(can_complete, Some(!expected.is_empty()));
        prop_assert_eq!(all_solutions(&search), expected);
    }
}

#[test]
fn seeking_by_subtree_sizes_honours_a_puzzle() {
    let puzzle = Puzzle {
        blocked: [Square { row: 2, col: 7 }].into(),
        fixed: [Square { row: 9, col: 4 }].into(),
    };
    for &order in FillOrder::VARIANTS {
        let search =
            Search { order, puzzle: puzzle.clone(), ..Search::new(12, Algorithm::default()) };
        let mut run = Run::new(&search);
        Seeker::new(&run).seek(&mut run, SeekGoal::END);
        assert_eq!(run.counters(), run_to_end(&search).counters());
    }
}
