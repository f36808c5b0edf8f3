use proptest::prelude::*;

use super::*;
use nqueens_engine::samples::one_search_per_algorithm_and_bug;
use nqueens_engine::{Algorithm, Run, Search, SeekGoal, SubtreeOutline};
use nqueens_testing::seeded_proptest_config;

fn lay_out_run(run: &Run, medium: RenderTarget, (columns, rows): (u16, u16)) -> TreeLayout {
    let snapshot = run.snapshot();
    let path = if run.is_finished() { Vec::new() } else { snapshot.tree_path() };
    let root =
        TreeNode::build(run, &snapshot, &path, SubtreeOutline::around_path(run, &path).as_ref());
    TreeLayout::new(&root, run.search().n, medium, (columns, rows), TreeViewport::default())
}

/// Counts the placed queens that the picture shows, including those in collapsed subtrees.
fn count_placed_queens(layout: &TreeLayout) -> u64 {
    let count = |item: &TreeItem| match item.symbol {
        NodeSymbol::Queen | NodeSymbol::Solution => 1,
        NodeSymbol::Collapsed { size, .. } => size.unwrap(),
        NodeSymbol::Pruned(_) | NodeSymbol::Untried => 0,
    };
    layout.items[1..]
        .iter()
        .filter(|item| item.progress != NodeProgress::NotReached)
        .map(count)
        .sum()
}

#[test]
fn the_finished_eight_queens_tree_shows_every_node_in_pixels() {
    let mut run = Run::new(&Search::new(8, Algorithm::default()));
    run.advance(SeekGoal::END, u64::MAX);
    let layout = lay_out_run(&run, RenderTarget::Pixels, (70, 20));
    let solutions = layout.items.iter().filter(|item| item.symbol == NodeSymbol::Solution);
    assert_eq!((layout.items.len(), solutions.count()), (2_057, 92));
}

#[test]
fn the_layout_is_stable_while_the_search_is_in_one_subtree() {
    let mut run = Run::new(&Search::new(8, Algorithm::default()));
    for medium in [RenderTarget::Cells, RenderTarget::Pixels] {
        let mut seen = Vec::new();
        for _ in 0..400 {
            run.step();
            seen.push(
                lay_out_run(&run, medium, (70, 24))
                    .items
                    .iter()
                    .map(|item| item.x)
                    .collect::<Vec<_>>(),
            );
        }
        seen.dedup();
        assert!(seen.len() < 20, "{}", seen.len());
    }
}

proptest! {
    #![proptest_config(seeded_proptest_config(200))]

    #[test]
    fn the_path_is_visible_each_node_is_below_its_parent_and_the_counts_add_up(
        search in prop_oneof![4 => 1..=9usize, 1 => 10..=32usize]
            .prop_flat_map(|n| prop::sample::select(one_search_per_algorithm_and_bug(n)))
            .prop_filter("has a tree", Search::fills_rows_or_columns_in_turn),
        step in prop_oneof![1..60u64, 1..30_000u64],
        medium in prop::sample::select(&[RenderTarget::Cells, RenderTarget::Pixels][..]),
        size in (38..120u16, 6..70u16),
    ) {
        let mut run = Run::new(&search);
        run.advance(SeekGoal::Step(step), step);
        let layout = lay_out_run(&run, medium, size);
        for item in &layout.items[1..] {
            prop_assert_eq!(layout.items[item.parent.unwrap()].depth + 1, item.depth);
        }
        for depth in layout.first_depth..=layout.last_depth {
            prop_assert!(layout.items.iter().filter(|item| item.depth == depth).is_sorted_by(|a, b| a.x < b.x));
        }
        let current = layout.items.iter().find(|item| item.progress == NodeProgress::Current);
        if !run.is_finished() && !layout.is_compressed {
            let current = current.unwrap();
            let path = run.snapshot().tree_path();
            prop_assert!((0.0..size.0.into()).contains(&current.x));
            prop_assert_eq!(layout.item_at_path(&path).map(|item| item.x), Some(current.x));
        }
        // The picture may omit the subtree of a queen that is being removed.
        let is_removing = matches!(run.last_event(), Some(nqueens_engine::Event::Unplace(_)));
        if layout.first_depth == 0 && (run.is_finished() || !is_removing) {
            prop_assert_eq!(count_placed_queens(&layout), run.counters().placed);
        }
    }
}
