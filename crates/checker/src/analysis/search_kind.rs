//! Decides whether a program backtracks, uses brute force, or does not search at all.

use std::collections::{BTreeMap, BTreeSet};

use strum::IntoStaticStr;

use super::findings::TraceAnalysis;
use super::help::is_correct_search;
use super::queens::ReconstructedSearch;
use super::trace::{Trace, TraceExtent, VariableHistory};
use nqueens_engine::describe::Value;

/// A program counts as brute force if it goes through at least this many full boards that start
/// with the same two attacking queens. A search that prunes rejects such a pair at once.
const MIN_INVALID_BOARDS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum SearchKind {
    Backtracking,
    Exhaustive,
    None,
}

impl SearchKind {
    /// Returns `None` if the trace does not show the kind of search. An incorrect program that
    /// fails to prune may only have a bug in its safety test, so it is never called exhaustive.
    pub fn of(findings: &TraceAnalysis, is_correct: bool) -> Option<SearchKind> {
        let exploration = findings.exploration.as_ref();
        let backtracks = |exploration: &ReconstructedSearch| {
            if exploration.accepted_attempts().count() <= exploration.search.n {
                false
            } else if is_correct {
                is_correct_search(findings)
            } else {
                exploration.rejects_on_diagonals() || exploration.uses_masks()
            }
        };
        if exploration.is_some_and(backtracks) {
            Some(SearchKind::Backtracking)
        } else if !is_correct {
            None
        } else if exploration.is_some_and(fills_invalid_boards)
            || enumerates_invalid_boards(findings)
        {
            Some(SearchKind::Exhaustive)
        } else if is_too_short_to_be_a_search(findings) {
            Some(SearchKind::None)
        } else {
            None
        }
    }
}

/// Returns whether the search repeatedly fills a board whose first two queens attack each other.
fn fills_invalid_boards(exploration: &ReconstructedSearch) -> bool {
    let search = &exploration.search;
    let is_invalid = |&(index, _): &(usize, _)| {
        let queens = exploration.queens_up_to_attempt(Some(index));
        queens.len() == search.n && search.n > 3 && search.first_conflict(&queens[..2]).is_some()
    };
    exploration.accepted_attempts().filter(is_invalid).count() >= MIN_INVALID_BOARDS
}

/// Returns whether a variable takes the values of many full boards that all start with the same two
/// attacking queens.
fn enumerates_invalid_boards(findings: &TraceAnalysis) -> bool {
    let (trace, n) = (&findings.tracing.trace, findings.n);
    let mut boards: BTreeMap<(&str, i64, i64), BTreeSet<Vec<i64>>> = BTreeMap::new();
    for variable in all_variables(trace) {
        let values =
            variable.change_instants(0..usize::MAX).filter_map(|instant| variable.at(instant));
        for board in values.filter_map(|value| as_board(value, n)) {
            if board[0].abs_diff(board[1]) <= 1 {
                boards.entry((&variable.name, board[0], board[1])).or_default().insert(board);
            }
        }
    }
    // The last element must take more than two different values. This keeps an array of 0/1 flags
    // from being mistaken for a list of queen positions.
    let last_queen_varies = |all: &BTreeSet<Vec<i64>>| {
        all.iter().map(|board| board[n - 1]).collect::<BTreeSet<_>>().len() > 2
    };
    boards.values().any(|all| all.len() >= MIN_INVALID_BOARDS && last_queen_varies(all))
}

fn all_variables(trace: &Trace) -> impl Iterator<Item = &VariableHistory> {
    trace.calls.iter().flat_map(|call| &call.variables).chain(&trace.globals)
}

/// Returns the first `n` elements of a list, if each of them can be a queen's position.
fn as_board(value: &Value, n: usize) -> Option<Vec<i64>> {
    let Value::List(elements) = value else { return None };
    if n <= 3 {
        return None;
    }
    let as_position =
        |element: &Value| element.as_int().filter(|number| (0..=n as i64).contains(number));
    elements.get(..n)?.iter().map(as_position).collect()
}

/// Returns whether the whole run is short enough to be only set-up and printing. A real search for
/// N=4 or N=5 is short too, so at those sizes the run may be only a little longer than its output.
fn is_too_short_to_be_a_search(findings: &TraceAnalysis) -> bool {
    let tracing = &findings.tracing;
    let n = findings.n;
    let output_lines = tracing.output.iter().filter(|&&byte| byte == b'\n').count();
    let longest_run = match n {
        0..4 => return false,
        4 | 5 => n + 2 * output_lines,
        _ => 2 * (n * n + tracing.output.len()),
    };
    tracing.extent == TraceExtent::Complete
        && count_repeated_lines(&tracing.trace) <= longest_run
        && !has_branching_recursion(&tracing.trace)
}

/// Counts the executions of lines that run more than twice. Other lines are not counted because
/// they may only spell out a long table of answers, and Python runs each such line once or twice.
fn count_repeated_lines(trace: &Trace) -> usize {
    let mut visits: BTreeMap<usize, usize> = BTreeMap::new();
    for record in &trace.records {
        *visits.entry(record.line).or_default() += 1;
    }
    visits.into_values().filter(|&count| count > 2).sum()
}

/// Returns whether any call makes two recursive calls. A recursion that never does so is only a
/// loop.
fn has_branching_recursion(trace: &Trace) -> bool {
    let recursing = |call: usize| {
        let is_same = |&outer: &usize| trace.calls[outer].function == trace.calls[call].function;
        trace.call_stack(call).skip(1).find(is_same)
    };
    let mut callers = BTreeSet::new();
    (0..trace.calls.len()).filter_map(recursing).any(|caller| !callers.insert(caller))
}
