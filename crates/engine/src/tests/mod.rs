//! The machines against plain recursion, seeking against stepping, and both against known figures.

mod describing;
mod estimating;
mod figures;
mod inquiring;
mod puzzles;
mod recursive;
mod seeking;

use nqueens_testing::seeded;

use super::algorithms::Nodes;
use super::samples::*;
use super::*;

fn finished(search: &Search) -> Run {
    let mut run = Run::new(search);
    assert_eq!(run.advance(Goal::END, u64::MAX), Some(Outcome::Ended));
    run
}

fn has_queens_tree(search: &Search) -> bool {
    search.nodes() == Nodes::Safe
}
