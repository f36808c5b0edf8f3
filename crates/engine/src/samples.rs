//! Searches for the tests of every crate to go through.

use strum::VariantArray;

use crate::{Algorithm, Bug, LeftOut, Search};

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
