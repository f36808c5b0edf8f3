//! Finds the queens of an iterative program that pushes them onto a list and pops them off again.

use super::recursion::SearchCall;
use super::trials::AttemptSpan;
use super::variable::{Placement, QueenRepresentation, QueenVariable};
use crate::analysis::trace::{Trace, VariableHistory};
use nqueens_engine::describe::Value;

/// A search without recursion. Each queen after which the search goes deeper is recorded as a node,
/// as if it had led to a recursive call.
pub struct IterativeSearch {
    pub queen_variable: QueenVariable,
    pub nodes: Vec<SearchCall>,
    pub spans: Vec<AttemptSpan>,
}

/// Finds the lists that behave like a stack of queens, and returns the search of the list with the
/// most pushes.
pub fn find_iterative_search(
    trace: &Trace,
    is_wanted: impl Fn(&str) -> bool,
    n: usize,
) -> Option<IterativeSearch> {
    let variables = trace.globals.iter().chain(trace.calls.iter().flat_map(|call| &call.variables));
    let searches = variables
        .filter(|variable| is_wanted(&variable.name))
        .filter_map(|variable| read_as_stack(trace, variable, n));
    searches.max_by_key(|search| search.nodes.len())
}

fn read_as_stack(trace: &Trace, variable: &VariableHistory, n: usize) -> Option<IterativeSearch> {
    let mut states: Vec<(usize, &[Value])> = Vec::new();
    for instant in variable.change_instants(0..trace.records.len()) {
        match variable.at(instant) {
            Some(Value::List(cells)) if cells.len() <= n => states.push((instant, cells)),
            None => {}
            Some(_) => return None,
        }
    }
    let numbers = || states.iter().flat_map(|(_, cells)| cells.last()?.as_int());
    let counts_from_one = numbers().min() == Some(1) && numbers().max() <= Some(n as i64);
    let base = if counts_from_one { 1 } else { 0 };
    // A number above N must be the index of a square, counted row by row.
    let are_squares = numbers().max() > Some(n as i64);
    let placement = |level: usize, cell: &Value| -> Option<Placement> {
        match cell {
            Value::Int(square) if are_squares => Some((square / n as i64, square % n as i64)),
            Value::Int(choice) => Some((level as i64, choice - base)),
            Value::List(pair) if pair.len() == 2 => Some((pair[0].as_int()?, pair[1].as_int()?)),
            _ => None,
        }
    };
    let queen_variable = QueenVariable {
        name: variable.name.clone(),
        shape: QueenRepresentation::Iterative,
        base,
        is_first_placed: true,
        is_descending: false,
    };
    let mut search = IterativeSearch { queen_variable, nodes: Vec::new(), spans: Vec::new() };
    let mut on_board: Vec<usize> = Vec::new();
    for pair in states.windows(2) {
        let (since, old) = pair[0];
        let (instant, new) = pair[1];
        let unchanged = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        if new.len() > unchanged + 1 || unchanged > on_board.len() {
            return None;
        }
        for removed in on_board.drain(unchanged..) {
            search.spans[removed].end = Some(instant - 1);
        }
        let Some(cell) = new.get(unchanged) else { continue };
        let call = trace.records[instant].call;
        let owner = on_board.last().copied();
        let node = search.nodes.len();
        search.nodes.push(SearchCall {
            call,
            parent: owner,
            depth: unchanged,
            children: Vec::new(),
        });
        search.spans.push(AttemptSpan {
            placement: placement(unchanged, cell)?,
            owner,
            child: Some(node),
            lines: Vec::new(),
            start: since,
            end: None,
            accepted_at: Some(instant),
            placed_at: Some(instant),
        });
        on_board.push(node);
    }
    // A list that only grows is a list of results, not a stack of queens.
    search.spans.iter().any(|span| span.end.is_some()).then_some(search)
}
