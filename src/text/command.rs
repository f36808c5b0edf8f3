//! Command lines that the program suggests.

use super::names::Names;
use crate::engine::{Algorithm, Search};

/// The arguments for a search, after N, leaving out the defaults.
fn search_options(search: &Search, base: usize) -> Vec<String> {
    let algorithm = (search.algorithm != Algorithm::default())
        .then(|| format!("--algorithm {}", search.algorithm.name()));
    let bug = search.bug.map(|bug| format!("--bug {}", bug.into_str()));
    algorithm.into_iter().chain(bug).chain(board_options(search, base)).collect()
}

/// The same, without the algorithm and the bug.
pub fn board_options(search: &Search, base: usize) -> Vec<String> {
    let names = Names::of(search, base);
    let order = (search.order != search.algorithm.default_order())
        .then(|| format!("--order {}", search.order.into_str()));
    let blocks =
        search.puzzle.blocked.iter().map(|&square| format!("--block {}", names.pair(square)));
    let queens =
        search.puzzle.fixed.iter().map(|&square| format!("--queen {}", names.pair(square)));
    order
        .into_iter()
        .chain((base != 0).then(|| format!("--base {base}")))
        .chain(blocks)
        .chain(queens)
        .collect()
}

/// The command that opens a search in the visualizer.
pub fn watch(search: &Search, base: usize) -> String {
    [vec![format!("nqueens {}", search.n)], search_options(search, base)].concat().join(" ")
}

/// One word for a shell, whatever it holds.
pub fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
