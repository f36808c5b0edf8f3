//! Finds the variable that holds the queens. Every variable is tried in every representation, and
//! the one whose values best form a search tree across the recursive calls is chosen.

use std::cmp::Reverse;
use std::sync::Arc;

use super::recursion::SearchCall;
use super::variable::{Placement, QueenRepresentation, QueenVariable, earlier_sibling_placements};
use crate::analysis::trace::{Trace, VariableHistory};
use nqueens_engine::describe::Value;

/// The number of calls on which each candidate variable is tested.
const SAMPLE_CALLS: usize = 300;
/// A candidate variable is discarded unless, for at least this fraction of the sampled calls, it
/// gives a square that is on the board and that the same caller has not tried before.
const MIN_FITTING_SHARE: f64 = 0.75;

/// The extra score for each call that makes further calls while none of its queens is attacked.
const SAFE_CALL_BONUS: usize = 2;
/// The score that a candidate loses if the queen that it gives for the outermost call may be just
/// an unrelated value.
const DOUBTFUL_ROOT_PENALTY: usize = 4;

/// How well a candidate variable explains the calls of a search.
struct ScoredQueenVariable {
    variable: QueenVariable,
    /// One point for each call for which the variable gives an untried square on the board,
    /// adjusted by `SAFE_CALL_BONUS` and `DOUBTFUL_ROOT_PENALTY`.
    score: usize,
    /// Whether the variable gives an untried square on the board for every sampled call.
    fits_every_call: bool,
    /// Whether the search never continues from an attacked queen.
    is_always_safe: bool,
}

/// Returns the variable that is likeliest to hold the queens, with its score. Only variables whose
/// name satisfies `is_wanted` are tried.
pub fn best_variable(
    trace: &Trace,
    nodes: &[SearchCall],
    is_wanted: impl Fn(&str) -> bool,
    n: usize,
) -> Option<(QueenVariable, usize)> {
    let wanted = candidate_queen_variables(trace, nodes)
        .into_iter()
        .filter(|candidate| is_wanted(&candidate.name));
    let mut fits: Vec<ScoredQueenVariable> =
        wanted.filter_map(|candidate| score_queen_variable(candidate, trace, nodes, n)).collect();
    fits.sort_by_key(|fit| Reverse(fit.score));
    // If a buggy program places attacked queens, a loop counter can outscore the real list of
    // queens by ignoring the first queen. A list cannot be misread in that way, because its indices
    // give the levels, so a list is preferred in that case.
    let list = fits.iter().position(|fit| fit.variable.shape.is_array() && fit.fits_every_call);
    let best = if fits.first()?.is_always_safe { 0 } else { list.unwrap_or(0) };
    let ScoredQueenVariable { variable, score, .. } = fits.swap_remove(best);
    Some((variable, score))
}

/// Returns the last part of a dotted name, such as `board` for `self.board`.
pub fn unqualified_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn score_queen_variable(
    variable: QueenVariable,
    trace: &Trace,
    nodes: &[SearchCall],
    n: usize,
) -> Option<ScoredQueenVariable> {
    let placements = variable.read_placements(trace, nodes, SAMPLE_CALLS, n);
    let is_on_board =
        |(level, choice): Placement| [level, choice].iter().all(|k| (0..n as i64).contains(k));
    let mut tested = 0;
    let mut fitting = 0;
    let mut safe_calls = 0;
    let mut is_always_safe = true;
    // For each node, the queens placed from the root down to it, or `None` if any is unknown or
    // attacked.
    let mut paths: Vec<Option<Vec<Placement>>> = Vec::new();
    for (index, node) in nodes.iter().enumerate().take(SAMPLE_CALLS) {
        let above = node.parent.map_or(Some(Vec::new()), |parent| paths[parent].clone());
        if variable.queen_count_at_depth(node.depth) == 0 {
            paths.push(above);
            continue;
        }
        tested += 1;
        let is_new = |placement: &Placement| {
            !earlier_sibling_placements(nodes, &placements, index).contains(placement)
        };
        let placement =
            placements[index].filter(|&placement| is_on_board(placement)).filter(is_new);
        if placement.is_some() {
            fitting += 1;
        }
        let path = above.zip(placement).filter(|(above, placement)| {
            above.iter().all(|&at| !attack_each_other(at, *placement))
        });
        if !node.children.is_empty() {
            if path.is_some() {
                safe_calls += 1;
            } else {
                is_always_safe = false;
            }
        }
        paths.push(path.map(|(above, placement)| [above, vec![placement]].concat()));
    }
    // A depth counter also fits when each call makes only one further call, but its supposed queens
    // all lie on the main diagonal.
    let is_main_diagonal =
        fitting > 2 && placements.iter().flatten().all(|(level, choice)| level == choice);
    if fitting == 0 || (fitting as f64) < MIN_FITTING_SHARE * tested as f64 || is_main_diagonal {
        return None;
    }
    // If there is only one outermost call, almost any value could pass for its queen. Such a
    // candidate is penalized unless the search never continues from an attacked queen.
    let has_lone_root = nodes.iter().filter(|node| node.depth == 0).count() == 1;
    let is_doubtful = variable.is_first_placed && has_lone_root && !is_always_safe;
    let penalty = if is_doubtful { DOUBTFUL_ROOT_PENALTY } else { 0 };
    let score = (fitting + SAFE_CALL_BONUS * safe_calls).saturating_sub(penalty);
    Some(ScoredQueenVariable {
        variable,
        score,
        fits_every_call: fitting == tested,
        is_always_safe,
    })
}

pub fn attack_each_other(
    (level, choice): Placement,
    (other_level, other_choice): Placement,
) -> bool {
    level == other_level
        || choice == other_choice
        || level.abs_diff(other_level) == choice.abs_diff(other_choice)
}

/// Lists every variable in every representation. The likeliest come first, because the first
/// candidate wins a tie.
fn candidate_queen_variables(trace: &Trace, nodes: &[SearchCall]) -> Vec<QueenVariable> {
    // The variables are taken from a call a few levels down, where some queens are already placed.
    let Some(deep) = nodes.iter().take(SAMPLE_CALLS).max_by_key(|node| node.depth.min(3)) else {
        return Vec::new();
    };
    let call = &trace.calls[deep.call];
    let instant = call.start;
    let names = |variables: &mut dyn Iterator<Item = &VariableHistory>,
                 fits: fn(&Value) -> bool| {
        let mut names: Vec<Arc<str>> = Vec::new();
        for variable in variables.filter(|variable| variable.at(instant).is_some_and(fits)) {
            if !names.contains(&variable.name) {
                names.push(variable.name.clone());
            }
        }
        names
    };
    let is_number = |value: &Value| value.as_int().is_some();
    let in_scope = trace.call_stack(deep.call).flat_map(|call| &trace.calls[call].variables);
    let collections = names(&mut in_scope.chain(&trace.globals), Value::is_collection);
    let arguments = names(&mut call.variables.iter(), is_number);
    let caller = call.parent.iter().flat_map(|&caller| &trace.calls[caller].variables);
    let counters = names(&mut caller.clone(), is_number);

    let mut shapes: Vec<(&Arc<str>, QueenRepresentation)> = Vec::new();
    for name in &collections {
        for first in [0, 1] {
            for part in [None, Some(1), Some(0)] {
                shapes.push((name, QueenRepresentation::List { first, part }));
            }
        }
        shapes.extend(
            [false, true].map(|is_transposed| (name, QueenRepresentation::Grid { is_transposed })),
        );
    }
    // Counters that hold an index are listed in the order of their declaration. Counters that hold
    // a single bit are listed in reverse order, because the bit is computed from a mask that is
    // declared earlier, so the later variable is likelier to be the queen.
    shapes.extend(
        counters
            .iter()
            .map(|name| (name, QueenRepresentation::Counter { is_bit: false, level: None })),
    );
    shapes.extend(
        counters
            .iter()
            .rev()
            .map(|name| (name, QueenRepresentation::Counter { is_bit: true, level: None })),
    );
    shapes
        .extend(arguments.iter().map(|name| (name, QueenRepresentation::Argument { level: None })));
    shapes.extend(arguments.iter().map(|name| (name, QueenRepresentation::Mask)));
    for (level, name) in distinct_pairs(&counters) {
        shapes.push((
            name,
            QueenRepresentation::Counter { is_bit: false, level: Some(level.clone()) },
        ));
    }
    for (level, name) in distinct_pairs(&arguments) {
        shapes.push((name, QueenRepresentation::Argument { level: Some(level.clone()) }));
    }
    let root = &trace.calls[nodes[0].call];
    let mut given = root.variables.iter().filter_map(|variable| variable.at(root.start)?.as_int());
    let starts_at_one = given.next() == Some(1);
    shapes
        .into_iter()
        .flat_map(|(name, shape)| with_each_numbering(name, shape, starts_at_one))
        .collect()
}

fn distinct_pairs(names: &[Arc<str>]) -> impl Iterator<Item = (&Arc<str>, &Arc<str>)> {
    let all = names.iter().flat_map(move |first| names.iter().map(move |second| (first, second)));
    all.filter(|(first, second)| first != second)
}

/// Returns a candidate for each way of numbering the board. A loop that ends too soon could count
/// from either 0 or 1, so the numbering that the program uses for its levels comes first.
fn with_each_numbering(
    name: &Arc<str>,
    shape: QueenRepresentation,
    starts_at_one: bool,
) -> Vec<QueenVariable> {
    let levels_start_at_one =
        starts_at_one || matches!(shape, QueenRepresentation::List { first: 1, .. });
    let bases = if levels_start_at_one { [1, 0] } else { [0, 1] };
    let directions: &[bool] = if shape.is_array() { &[false, true] } else { &[false] };
    let mut variables = Vec::new();
    for &is_descending in directions {
        for is_first_placed in [false, true] {
            for base in bases {
                variables.push(QueenVariable {
                    name: name.clone(),
                    shape: shape.clone(),
                    base,
                    is_first_placed,
                    is_descending,
                });
            }
        }
    }
    variables
}
