//! The machines against plain recursion, seeking against stepping, and both against known figures.

mod figures;
mod puzzles;
mod recursive;
mod seeking;

use proptest::test_runner::{Config, RngSeed};

use strum::VariantArray;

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
    Algorithm::ALL.map(|algorithm| Search::new(n, algorithm)).into_iter().chain(bugs).collect()
}

pub fn with_bug(n: usize, bug: Bug) -> Search {
    Search { bug: Some(bug), ..Search::new(n, Algorithm::Flags) }
}
