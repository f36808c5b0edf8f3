//! The first step at which a run parts from that of the fixed program.

use super::fix::Fix;
use super::mistake::{Mistake, MistakeKind};
use crate::analysis::findings::Findings;
use crate::analysis::trace::Trace;
use nqueens_engine::describe::{LineKind, Value};
use nqueens_text::{Message, msg};

/// On a small board, a larger number than this is likely to be memory that was never set.
const LARGEST_MEANT: u64 = 10_000;

/// The two runs are compared at the lines that both programs have: which comes next, and what the
/// variables that the edit names hold there. Any other variable may hold memory that was never set.
pub fn find(findings: &Findings, fix: &Fix) -> Option<Mistake> {
    let fixed = &fix.run.as_ref().filter(|run| run.n == findings.n)?.tracing.trace;
    let own = &findings.tracing.trace;
    let new_line = |line: usize| *fix.kept_lines.get(line.checked_sub(1)?)?;
    let old_line = |line: usize| Some(1 + fix.kept_lines.iter().position(|&it| it == Some(line))?);
    let mut names: Vec<&str> = fix
        .touched
        .split(|c: char| !c.is_alphanumeric() && !"_.$".contains(c))
        .flat_map(|path| {
            [path, path.split('.').next().unwrap_or(path), path.trim_start_matches("this.")]
        })
        .collect();
    names.sort();
    names.dedup();
    let is_edited = |trace: &Trace, other: &dyn Fn(usize) -> Option<usize>| {
        trace.records.iter().position(|it| it.kind == LineKind::Line && other(it.line).is_none())
    };
    let began =
        [is_edited(own, &new_line), is_edited(fixed, &old_line)].into_iter().flatten().min();
    let mut last = None;
    for (mine, theirs) in shared_lines(own, new_line).zip(shared_lines(fixed, old_line)) {
        let (line, other) = (own.records[mine].line, fixed.records[theirs].line);
        if new_line(line) != Some(other) {
            let from =
                (last?..mine).rfind(|&instant| own.records[instant].kind == LineKind::Line)?;
            let key = if own.records[from].line == line { "parting.stays" } else { "parting.line" };
            let text = msg!(key, line = line, other = old_line(other)?);
            return Some(Mistake::at(findings, from, MistakeKind::Told(text)));
        }
        let differs = |name: &&str| {
            let held = |trace: &'_ Trace, instant: usize| {
                trace.value(name, trace.records[instant].call, instant).cloned()
            };
            difference(name, &held(own, mine)?, &held(fixed, theirs)?)
        };
        if let Some(text) =
            names.iter().filter(|_| began.is_none_or(|began| mine >= began)).find_map(differs)
        {
            return Some(Mistake::at(findings, mine, MistakeKind::Told(text)));
        }
        last = Some(mine);
    }
    None
}

/// The last record is left out, since it may not have all its values yet.
fn shared_lines(
    trace: &Trace,
    other: impl Fn(usize) -> Option<usize>,
) -> impl Iterator<Item = usize> {
    (0..trace.records.len().saturating_sub(1)).filter(move |&instant| {
        let record = trace.records[instant];
        record.kind == LineKind::Line && other(record.line).is_some()
    })
}

fn difference(name: &str, own: &Value, fixed: &Value) -> Option<Message> {
    match (own, fixed) {
        _ if own == fixed => None,
        (Value::Int(own), Value::Int(fixed))
            if own.unsigned_abs().max(fixed.unsigned_abs()) > LARGEST_MEANT =>
        {
            None
        }
        (Value::List(own), Value::List(fixed)) => {
            let mut cells = own.iter().zip(fixed).enumerate();
            cells.find_map(|(index, (own, fixed))| {
                difference(&format!("{name}[{index}]"), own, fixed)
            })
        }
        (Value::Set(own), Value::Set(fixed)) => {
            let only = |one: &'_ [Value], other: &[Value]| {
                Some(one.iter().find(|it| !other.contains(it))?.to_string())
            };
            let has =
                only(own, fixed).map(|member| msg!("parting.has", name = name, member = member));
            has.or(
                only(fixed, own).map(|member| msg!("parting.lacks", name = name, member = member))
            )
        }
        (Value::Hidden | Value::Map(_), _) | (_, Value::Hidden) => None,
        _ => Some(msg!(
            "parting.value",
            name = name,
            own = own.to_string(),
            fixed = fixed.to_string()
        )),
    }
}
