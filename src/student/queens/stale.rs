//! A flag that was set for a queen who has gone, and that refuses a safe square.

use super::exploration::{Exploration, Trial, last_loop};
use super::holder::Storage;
use crate::engine::describe::Value;
use crate::engine::{BoardLine, Square};
use crate::student::trace::{History, Trace, UsedCell};

/// So many queens are looked at to learn which kind of line an array is indexed by.
const SAMPLE: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Stale {
    /// As the program would write it: `flag[3]`.
    pub cell: String,
    pub line: usize,
    pub step: usize,
    pub queen: Square,
}

/// A cell that was written while a queen was placed.
struct Write<'a> {
    variable: &'a History,
    is_global: bool,
    indices: Vec<i64>,
    value: Value,
    instant: usize,
}

pub fn find(exploration: &Exploration, trace: &Trace, refused: &Trial) -> Option<Stale> {
    let (square, now) = (refused.square?, refused.tested_at?);
    let is_gone = |trial: &Trial| trial.stretch.end.is_some_and(|end| end < now);
    let gone: Vec<&Trial> =
        exploration.kept().map(|(_, trial)| trial).filter(|trial| is_gone(trial)).collect();
    let mut found = Vec::new();
    for trial in gone.into_iter().rev() {
        let queen = trial.square?;
        let lines = exploration.search.order.tested_lines();
        let shared: Vec<BoardLine> =
            lines.into_iter().filter(|line| line.joins(queen, square)).collect();
        if shared.is_empty() {
            continue;
        }
        for write in writes(exploration, trace, trial) {
            let held = trace.value(&write.variable.name, refused.stretch.call, now);
            let is_still_there =
                held.and_then(|held| cell(held, &write.indices)) == Some(write.value.clone());
            let is_read = match write.indices[..] {
                // A grid holds the queen herself, or else marks the squares that she attacks.
                [a, b] => [queen, square].iter().any(|&at| is_cell_of(exploration, at, [a, b])),
                _ => shared
                    .iter()
                    .any(|&line| is_indexed_by(exploration, trace, write.variable, line)),
            };
            if is_still_there && is_read {
                found.push((trial, queen, write));
            }
        }
    }
    let read = |write: &Write| {
        let is_it = |cell: &UsedCell| {
            cell.site.name == write.variable.name && cell.indices() == write.indices
        };
        UsedCell::within(trace, refused.stretch.start..now + 1).rfind(is_it)
    };
    let (trial, queen, write) = found.iter().find(|(.., write)| read(write).is_some())?;
    let line = if write.is_global {
        trace.records[write.instant - 1].line
    } else {
        trace.line_before(trial.stretch.call, write.instant)?
    };
    let cell = read(write)?.text();
    Some(Stale { cell, line, step: exploration.steps_at(trial.stretch.placed_at?), queen: *queen })
}

/// A grid may have its rows first or its columns.
fn is_cell_of(exploration: &Exploration, square: Square, indices: [i64; 2]) -> bool {
    let [row, col] = [square.row, square.col].map(|k| k as i64 + exploration.holder.base);
    indices == [row, col] || indices == [col, row]
}

fn cell(value: &Value, indices: &[i64]) -> Option<Value> {
    indices.iter().try_fold(value.clone(), |value, &index| value.at(index))
}

/// What a trial wrote before it went on, but for the list of the queens, which needs no clearing.
fn writes<'a>(exploration: &Exploration, trace: &'a Trace, trial: &Trial) -> Vec<Write<'a>> {
    let stretch = &trial.stretch;
    // A first queen's flags may be set by the loop that calls the search for her.
    let call = &trace.calls[stretch.call];
    let caller = call.parent.filter(|_| stretch.owner.is_none() && stretch.start == call.start);
    let turn = caller.and_then(|caller| last_loop(trace, caller, call.start));
    let start = turn.unwrap_or(stretch.start);
    // The flags may be set by the call that goes on from her, before it tries a square.
    let later = exploration.trials.partition_point(|other| other.stretch.start <= stretch.start);
    let goes_on = exploration.trials.get(later).map(|next| next.stretch.start);
    let end = [goes_on, stretch.end].into_iter().flatten().min().unwrap_or(trace.records.len());
    let globals = trace.globals.iter().map(|variable| (variable, true));
    let locals = call.variables.iter().map(|variable| (variable, false));
    let mut writes: Vec<Write> = Vec::new();
    for (variable, is_global) in globals.chain(locals) {
        let holder = &exploration.holder;
        if variable.name == holder.name
            && matches!(holder.shape, Storage::List { .. } | Storage::Pile)
        {
            continue;
        }
        for instant in variable.changes(start + 1..end + 1) {
            let (Some(old), Some(new)) = (variable.at(instant - 1), variable.at(instant)) else {
                continue;
            };
            for (indices, value) in differences(old, new) {
                // A second write to a cell is the one that clears it.
                if !writes
                    .iter()
                    .any(|write| write.variable.name == variable.name && write.indices == indices)
                {
                    writes.push(Write { variable, is_global, indices, value, instant });
                }
            }
        }
    }
    writes
}

/// The cells of a list, a set or a grid that are new or have changed.
fn differences(old: &Value, new: &Value) -> Vec<(Vec<i64>, Value)> {
    let mut found = Vec::new();
    for index in if new.is_collection() { new.indices() } else { Vec::new() } {
        match (old.at(index), new.at(index)) {
            (Some(old), Some(new)) if new.is_collection() => {
                let inner = differences(&old, &new).into_iter();
                found.extend(inner.map(|(inner, value)| ([vec![index], inner].concat(), value)));
            }
            (old, Some(new)) if old.as_ref() != Some(&new) => found.push((vec![index], new)),
            _ => {}
        }
    }
    found
}

/// Whether the cell that each queen writes in an array is that of her line of this kind.
fn is_indexed_by(
    exploration: &Exploration,
    trace: &Trace,
    array: &History,
    line: BoardLine,
) -> bool {
    let search = &exploration.search;
    let pair = |(_, trial): (usize, &Trial)| {
        let written = writes(exploration, trace, trial);
        let write = written.iter().find(|write| write.variable.name == array.name)?;
        Some((write.indices[0], search.order.index(line, trial.square?, search.n) as i64))
    };
    let pairs: Vec<(i64, i64)> = exploration.kept().take(SAMPLE).filter_map(pair).collect();
    [1, -1].into_iter().any(|sign| {
        pairs.iter().all(|(index, own)| index - sign * own == pairs[0].0 - sign * pairs[0].1)
    })
}
