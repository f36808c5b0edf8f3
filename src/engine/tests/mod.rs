//! The machines against plain recursion, seeking against stepping, and both against known figures.

mod describing;
mod estimating;
mod figures;
mod inquiring;
mod puzzles;
mod recursive;
mod seeking;

use proptest::test_runner::{Config, RngSeed};

use strum::VariantArray;

use super::algorithms::Nodes;
use super::*;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

fn finished(search: &Search) -> Run {
    let mut run = Run::new(search);
    assert_eq!(run.advance(Goal::END, u64::MAX), Some(Outcome::Ended));
    run
}

/// Every algorithm, and every bug.
pub fn every_search(n: usize) -> Vec<Search> {
    let bugs = Bug::VARIANTS.iter().copied().map(|bug| with_bug(n, bug));
    Algorithm::all()
        .iter()
        .copied()
        .map(|algorithm| Search::new(n, algorithm))
        .chain(bugs)
        .collect()
}

/// Every search with one line left out.
pub fn every_removal(n: usize) -> Vec<Search> {
    let removals = |search: Search| {
        let lines = search.removable().iter();
        lines.map(move |&line| Search { without: LeftOut::from_iter([line]), ..search.clone() })
    };
    every_search(n).into_iter().flat_map(removals).collect()
}

pub fn with_bug(n: usize, bug: Bug) -> Search {
    Search { bug: Some(bug), ..Search::new(n, Algorithm::default()) }
}

pub fn named(name: &str) -> Algorithm {
    Algorithm::named(name).unwrap()
}

fn has_queens_tree(search: &Search) -> bool {
    search.nodes() == Nodes::Safe
}
