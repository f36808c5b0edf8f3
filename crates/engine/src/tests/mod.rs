//! Tests the machines against plain recursion, seeking against stepping, and both against known
//! totals.

mod describing;
mod estimating;
mod known_totals;
mod puzzles;
mod recursive;
mod seeking;
mod step_lookup;

use nqueens_testing::seeded_proptest_config;

use super::algorithms::TreeKind;
use super::samples::*;
use super::*;

fn run_to_end(search: &Search) -> Run {
    let mut run = Run::new(search);
    assert_eq!(run.advance(SeekGoal::END, u64::MAX), Some(SeekOutcome::Ended));
    run
}

fn has_safe_placement_tree(search: &Search) -> bool {
    search.tree_kind() == TreeKind::Safe
}
