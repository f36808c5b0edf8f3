//! Loops and calls that do not come to an end.

use super::mistake::{Mistake, MistakeKind};
use crate::analysis::findings::Findings;
use crate::analysis::trace::{Extent, Trace, Tracing};
use nqueens_text::msg;

/// Far deeper than a search with a call for each square, and less than Python allows.
const DEEP: usize = 500;
/// No loop over a board has so many turns.
const MANY_TURNS: usize = 300;
/// A loop that has come back to the same values so often is going nowhere.
const SAME_TURNS: usize = 100;

/// The loop that a trace ends in.
struct Spin {
    /// A turn at which it has gone on for too long.
    instant: usize,
    turns: usize,
    /// How many of them began with the values that the last did.
    same: usize,
}

pub fn is_stuck(tracing: &Tracing) -> bool {
    spin(tracing).is_some_and(|spin| spin.same >= SAME_TURNS)
}

pub fn endless_loop(findings: &Findings) -> Option<Mistake> {
    let Spin { instant, turns, same } = spin(&findings.tracing)?;
    let text = match same >= SAME_TURNS {
        true => msg!("mistake.stuck", turns = same as u64),
        false => msg!("mistake.spinning", turns = turns as u64),
    };
    Some(Mistake::at(findings, instant, MistakeKind::Told(text)))
}

pub fn endless_calls(findings: &Findings) -> Option<Mistake> {
    let trace = &findings.tracing.trace;
    let mut depths: Vec<usize> = Vec::with_capacity(trace.calls.len());
    for call in &trace.calls {
        depths.push(call.parent.map_or(0, |parent| depths[parent] + 1));
    }
    let deepest =
        (0..depths.len()).max_by_key(|&call| depths[call]).filter(|&call| depths[call] > DEEP)?;
    let middle = trace.stack(deepest).nth(DEEP / 2)?;
    let (name, line) = (&trace.calls[middle].function, trace.calling_line(middle));
    let same: Vec<usize> = trace
        .stack(deepest)
        .filter(|&call| trace.calls[call].function == *name && trace.calling_line(call) == line)
        .collect();
    // The first that no search of this board would need.
    let call = &trace.calls[*same.iter().rev().nth(findings.n + 1)?];
    let text = msg!("mistake.deep", name = &**name, depth = same.len() as u64);
    Some(Mistake::at(
        findings,
        trace.own_before(call.parent?, call.start)?,
        MistakeKind::Told(text),
    ))
}

fn spin(tracing: &Tracing) -> Option<Spin> {
    let trace = &tracing.trace;
    let last = trace.records.last().filter(|_| tracing.extent != Extent::Whole)?;
    trace.stack(last.call).take(DEEP).find_map(|call| spin_of(trace, call))
}

fn spin_of(trace: &Trace, call: usize) -> Option<Spin> {
    let mut heads = trace.own_lines(call);
    heads.retain(|&instant| trace.statement(instant).is_loop);
    // Of the loops that still run, the outermost.
    let outermost =
        heads[heads.len() / 2..].iter().map(|&instant| trace.records[instant].statement()).min()?;
    heads.retain(|&instant| trace.records[instant].statement() == outermost);
    // The last record may not have all its values yet.
    let last = *heads.iter().rev().nth(1).filter(|_| heads.len() >= MANY_TURNS)?;
    let variables = || trace.calls[call].variables.iter().chain(&trace.globals);
    let is_same = |&&instant: &&usize| variables().all(|it| it.at(instant) == it.at(last));
    let same: Vec<usize> = heads.iter().filter(is_same).copied().collect();
    let instant = if same.len() >= SAME_TURNS { same[1] } else { heads[MANY_TURNS / 10] };
    Some(Spin { instant, turns: heads.len(), same: same.len() })
}
