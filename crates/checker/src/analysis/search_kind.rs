//! Whether a program backtracks, goes through whole boards, or does not search at all.

use std::collections::{BTreeMap, BTreeSet};

use strum::IntoStaticStr;

use super::findings::Findings;
use super::help::is_sound;
use super::queens::Exploration;
use super::trace::{Extent, History, Trace};
use nqueens_engine::describe::Value;

/// A search that prunes tries an attacked second queen once. One that does not goes on through at
/// least so many boards with her.
const FUTILE_BOARDS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum SearchKind {
    Backtracking,
    Exhaustive,
    None,
}

impl SearchKind {
    /// `None` if the trace does not show it. A wrong program that fails to prune may only have a
    /// slip in its test, so it is never called exhaustive.
    pub fn of(findings: &Findings, is_right: bool) -> Option<SearchKind> {
        let exploration = findings.exploration.as_ref();
        let prunes = |it: &Exploration| match is_right {
            true => is_sound(findings),
            false => it.refuses_on_diagonals() || it.uses_masks(),
        };
        if exploration.is_some_and(|it| it.kept().count() > it.search.n && prunes(it)) {
            Some(SearchKind::Backtracking)
        } else if !is_right {
            None
        } else if exploration.is_some_and(fills_lost_boards) || lists_lost_boards(findings) {
            Some(SearchKind::Exhaustive)
        } else {
            only_prints(findings).then_some(SearchKind::None)
        }
    }
}

/// Whether it places a last queen on a board whose first two attack each other.
fn fills_lost_boards(exploration: &Exploration) -> bool {
    let search = &exploration.search;
    let is_lost = |&(index, _): &(usize, _)| {
        let queens = exploration.path(Some(index));
        queens.len() == search.n && search.n > 3 && search.clash(&queens[..2]).is_some()
    };
    exploration.kept().filter(is_lost).count() >= FUTILE_BOARDS
}

/// Whether a variable goes through many whole boards that start with the same two queens who attack.
fn lists_lost_boards(findings: &Findings) -> bool {
    let (trace, n) = (&findings.tracing.trace, findings.n);
    let mut boards: BTreeMap<(&str, i64, i64), BTreeSet<Vec<i64>>> = BTreeMap::new();
    for variable in variables(trace) {
        let values = variable.changes(0..usize::MAX).filter_map(|instant| variable.at(instant));
        for board in values.filter_map(|value| as_board(value, n)) {
            if board[0].abs_diff(board[1]) <= 1 {
                boards.entry((&variable.name, board[0], board[1])).or_default().insert(board);
            }
        }
    }
    // An array of flags has only two values to a cell.
    let has_every_last_queen = |all: &BTreeSet<Vec<i64>>| {
        all.iter().map(|board| board[n - 1]).collect::<BTreeSet<_>>().len() > 2
    };
    boards.values().any(|all| all.len() >= FUTILE_BOARDS && has_every_last_queen(all))
}

fn variables(trace: &Trace) -> impl Iterator<Item = &History> {
    trace.calls.iter().flat_map(|call| &call.variables).chain(&trace.globals)
}

/// The first `n` cells of a list, if they are squares.
fn as_board(value: &Value, n: usize) -> Option<Vec<i64>> {
    let Value::List(cells) = value else { return None };
    let square = |cell: &Value| cell.int().filter(|&it| (0..=n as i64).contains(&it));
    cells.get(..n).filter(|_| n > 3)?.iter().map(square).collect()
}

/// Whether its whole run is no longer than setting up and printing can be. A search on a board of 4 or
/// 5 is short too, so there the run has to be hardly longer than its output has lines.
fn only_prints(findings: &Findings) -> bool {
    let tracing = &findings.tracing;
    let n = findings.n;
    let output_lines = tracing.output.iter().filter(|&&byte| byte == b'\n').count();
    let longest_run = match n {
        0..4 => return false,
        4 | 5 => n + 2 * output_lines,
        _ => 2 * (n * n + tracing.output.len()),
    };
    tracing.extent == Extent::Whole
        && repeated_lines(&tracing.trace) <= longest_run
        && !branches(&tracing.trace)
}

/// How often lines run, but for those of a long table, to which Python comes once or twice each.
fn repeated_lines(trace: &Trace) -> usize {
    let mut visits: BTreeMap<usize, usize> = BTreeMap::new();
    for record in &trace.records {
        *visits.entry(record.line).or_default() += 1;
    }
    visits.into_values().filter(|&count| count > 2).sum()
}

/// Whether a call makes two calls of its own function. A recursion that does not is a loop.
fn branches(trace: &Trace) -> bool {
    let recursing = |call: usize| {
        let is_same = |&outer: &usize| trace.calls[outer].function == trace.calls[call].function;
        trace.stack(call).skip(1).find(is_same)
    };
    let mut callers = BTreeSet::new();
    (0..trace.calls.len()).filter_map(recursing).any(|caller| !callers.insert(caller))
}
