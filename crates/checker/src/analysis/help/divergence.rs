//! Finds the first step at which a run differs from the run of the fixed program.

use super::fix::Fix;
use super::mistake::{Mistake, MistakeKind};
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::trace::Trace;
use nqueens_engine::describe::{LineKind, Value};
use nqueens_text::{Message, msg};

/// On a small board, a number larger than this is probably uninitialized memory.
const MAX_PLAUSIBLE_VALUE: u64 = 10_000;

/// Compares the two runs at the lines that both programs share: which line comes next, and the
/// values of the variables that the edit mentions. Other variables are ignored, because they may
/// hold uninitialized memory.
pub fn find(findings: &TraceAnalysis, fix: &Fix) -> Option<Mistake> {
    let fixed = &fix.run.as_ref().filter(|run| run.n == findings.n)?.tracing.trace;
    let own = &findings.tracing.trace;
    let new_line = |line: usize| *fix.new_line_numbers.get(line.checked_sub(1)?)?;
    let old_line =
        |line: usize| Some(1 + fix.new_line_numbers.iter().position(|&kept| kept == Some(line))?);
    let names = mentioned_names(&fix.changed_text);
    let edits = [first_edited_instant(own, new_line), first_edited_instant(fixed, old_line)];
    let first_edit = edits.into_iter().flatten().min();
    let mut last = None;
    for (own_instant, fixed_instant) in
        shared_line_instants(own, new_line).zip(shared_line_instants(fixed, old_line))
    {
        let line = own.records[own_instant].line;
        let other = fixed.records[fixed_instant].line;
        if new_line(line) != Some(other) {
            let from = (last?..own_instant)
                .rfind(|&instant| own.records[instant].kind == LineKind::Line)?;
            let key =
                if own.records[from].line == line { "divergence.stays" } else { "divergence.line" };
            let text = msg!(key, line = line, other = old_line(other)?);
            return Some(Mistake::at(findings, from, MistakeKind::Other(text)));
        }
        let differs = |name: &&str| {
            let value_at = |trace: &'_ Trace, instant: usize| {
                trace.value(name, trace.records[instant].call, instant).cloned()
            };
            describe_difference(
                name,
                &value_at(own, own_instant)?,
                &value_at(fixed, fixed_instant)?,
            )
        };
        // Until an edited line has run, a difference in values cannot be caused by the edit.
        let has_reached_edit = first_edit.is_none_or(|first_edit| own_instant >= first_edit);
        if has_reached_edit && let Some(text) = names.iter().find_map(differs) {
            return Some(Mistake::at(findings, own_instant, MistakeKind::Other(text)));
        }
        last = Some(own_instant);
    }
    None
}

/// Returns the possible variable names in a piece of source. A dotted path also counts as its first
/// part, and as the path without `this.`.
fn mentioned_names(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in source.split(|c: char| !c.is_alphanumeric() && !"_.$".contains(c)) {
        names.extend([
            path,
            path.split('.').next().unwrap_or(path),
            path.trim_start_matches("this."),
        ]);
    }
    names.sort();
    names.dedup();
    names
}

/// Returns the first instant at which a run is on a line that the other program does not have.
fn first_edited_instant(trace: &Trace, other: impl Fn(usize) -> Option<usize>) -> Option<usize> {
    trace
        .records
        .iter()
        .position(|record| record.kind == LineKind::Line && other(record.line).is_none())
}

/// Returns the instants at which a run is on a line that both programs have. The last record is
/// left out, because its values may not all have arrived yet.
fn shared_line_instants(
    trace: &Trace,
    other: impl Fn(usize) -> Option<usize>,
) -> impl Iterator<Item = usize> {
    (0..trace.records.len().saturating_sub(1)).filter(move |&instant| {
        let record = trace.records[instant];
        record.kind == LineKind::Line && other(record.line).is_some()
    })
}

fn describe_difference(name: &str, own: &Value, fixed: &Value) -> Option<Message> {
    if own == fixed {
        return None;
    }
    match (own, fixed) {
        (Value::Int(own), Value::Int(fixed))
            if own.unsigned_abs().max(fixed.unsigned_abs()) > MAX_PLAUSIBLE_VALUE =>
        {
            None
        }
        (Value::List(own), Value::List(fixed)) => {
            let mut cells = own.iter().zip(fixed).enumerate();
            cells.find_map(|(index, (own, fixed))| {
                describe_difference(&format!("{name}[{index}]"), own, fixed)
            })
        }
        (Value::Set(own), Value::Set(fixed)) => {
            if let Some(extra) = own.iter().find(|member| !fixed.contains(member)) {
                return Some(msg!("divergence.has", name = name, member = extra.to_string()));
            }
            let missing = fixed.iter().find(|member| !own.contains(member))?;
            Some(msg!("divergence.lacks", name = name, member = missing.to_string()))
        }
        (Value::Hidden | Value::Map(_), _) | (_, Value::Hidden) => None,
        _ => Some(msg!(
            "divergence.value",
            name = name,
            own = own.to_string(),
            fixed = fixed.to_string()
        )),
    }
}
