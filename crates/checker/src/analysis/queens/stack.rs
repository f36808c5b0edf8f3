//! The queens of a program that has no recursion, where it pushes them on a list and pops them off.

use super::recursion::SearchCall;
use super::trials::Stretch;
use super::variable::{Holder, Pick, Storage};
use crate::analysis::trace::{History, Trace};
use nqueens_engine::describe::Value;

/// A search with no recursion. Each queen that it goes on from is a node.
pub struct Pile {
    pub holder: Holder,
    pub nodes: Vec<SearchCall>,
    pub stretches: Vec<Stretch>,
}

/// Of the lists that behave like a board, the one with the most pushes.
pub fn find(trace: &Trace, is_wanted: impl Fn(&str) -> bool, n: usize) -> Option<Pile> {
    let variables = trace.globals.iter().chain(trace.calls.iter().flat_map(|call| &call.variables));
    let piles = variables
        .filter(|variable| is_wanted(&variable.name))
        .filter_map(|variable| follow(trace, variable, n));
    piles.max_by_key(|pile| pile.nodes.len())
}

fn follow(trace: &Trace, variable: &History, n: usize) -> Option<Pile> {
    let mut states: Vec<(usize, &[Value])> = Vec::new();
    for instant in variable.changes(0..trace.records.len()) {
        match variable.at(instant) {
            Some(Value::List(cells)) if cells.len() <= n => states.push((instant, cells)),
            None => {}
            Some(_) => return None,
        }
    }
    let numbers = || states.iter().flat_map(|(_, cells)| cells.last()?.int());
    let base = i64::from(numbers().min() == Some(1) && numbers().max() <= Some(n as i64));
    let are_squares = numbers().max() > Some(n as i64);
    let pick = |level: usize, cell: &Value| -> Option<Pick> {
        match cell {
            Value::Int(square) if are_squares => Some((square / n as i64, square % n as i64)),
            Value::Int(choice) => Some((level as i64, choice - base)),
            Value::List(pair) if pair.len() == 2 => Some((pair[0].int()?, pair[1].int()?)),
            _ => None,
        }
    };
    let holder = Holder {
        name: variable.name.clone(),
        shape: Storage::Pile,
        base,
        is_first_placed: true,
        is_descending: false,
    };
    let mut pile = Pile { holder, nodes: Vec::new(), stretches: Vec::new() };
    let mut standing: Vec<usize> = Vec::new();
    for pair in states.windows(2) {
        let [(since, old), (instant, new)] = [pair[0], pair[1]];
        let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        if new.len() > kept + 1 || kept > standing.len() {
            return None;
        }
        for gone in standing.drain(kept..) {
            pile.stretches[gone].end = Some(instant - 1);
        }
        let Some(cell) = new.get(kept) else { continue };
        let (call, owner, node) =
            (trace.records[instant].call, standing.last().copied(), pile.nodes.len());
        pile.nodes.push(SearchCall { call, parent: owner, depth: kept, children: Vec::new() });
        pile.stretches.push(Stretch {
            pick: pick(kept, cell)?,
            owner,
            child: Some(node),
            lines: Vec::new(),
            start: since,
            end: None,
            kept_at: Some(instant),
            placed_at: Some(instant),
        });
        standing.push(node);
    }
    // A list that only grows holds results.
    pile.stretches.iter().any(|stretch| stretch.end.is_some()).then_some(pile)
}
