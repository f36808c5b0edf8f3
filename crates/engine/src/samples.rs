//! Sample searches for the tests of every crate.

use strum::VariantArray;

use crate::{Algorithm, Bug, LeftOutLines, Search};

/// Returns one search for each algorithm, and one for each bug.
pub fn one_search_per_algorithm_and_bug(n: usize) -> Vec<Search> {
    let bugs = Bug::VARIANTS.iter().copied().map(|bug| with_bug(n, bug));
    let algorithms = Algorithm::all().iter().map(|&algorithm| Search::new(n, algorithm));
    algorithms.chain(bugs).collect()
}

/// Returns every search that has exactly one line of code left out.
pub fn searches_with_one_line_left_out(n: usize) -> Vec<Search> {
    let removals = |search: Search| {
        let lines = search.removable_lines().iter();
        lines.map(move |&line| Search {
            left_out: LeftOutLines::from_iter([line]),
            ..search.clone()
        })
    };
    one_search_per_algorithm_and_bug(n).into_iter().flat_map(removals).collect()
}

pub fn with_bug(n: usize, bug: Bug) -> Search {
    Search { bug: Some(bug), ..Search::new(n, Algorithm::default()) }
}

pub fn algorithm_named(name: &str) -> Algorithm {
    Algorithm::from_name(name).unwrap()
}
