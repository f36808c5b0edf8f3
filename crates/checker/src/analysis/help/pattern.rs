//! Compares all of a search's decisions with the truth, and states the pattern in its mistakes. This
//! needs no edit, so it also works for a program that is not finished.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::findings::TraceAnalysis;
use crate::analysis::queens::{PlacementAttempt, ReconstructedSearch};
use crate::analysis::trace::{AccessedElement, StatementRole, Trace};
use nqueens_engine::BoardLine;
use nqueens_engine::describe::LineKind;
use nqueens_text::{Message, PlaceholderValue, msg, names};

/// A kind of attack counts as untested once this many squares with only that attack were accepted.
const MIN_EXAMPLES: usize = 2;

/// A kind of attack for which a search never rejects a square.
pub struct MissingTest {
    pub text: Message,
    /// The line that accepted the first attacked square.
    pub line: usize,
    /// Whether every square was accepted by a function that compares nothing.
    pub is_stub: bool,
}

impl MissingTest {
    /// Finds the pattern, if the search rejects only attacked squares but not all of them.
    pub fn find(findings: &TraceAnalysis) -> Option<MissingTest> {
        let search = findings.exploration.as_ref()?;
        let trace = &findings.tracing.trace;
        let straight = search.search.order.choice_line_kind();
        let lines = [straight, BoardLine::Rising, BoardLine::Falling];
        let mut accepted = [0; 3];
        let mut is_tested = [false; 3];
        let mut rejections = 0;
        let mut first_wrong = None;
        for trial in &search.trials {
            let square = trial.square?;
            let queens = search.queens_up_to_attempt(trial.parent);
            let attacks = lines.map(|line| queens.iter().any(|&queen| line.joins(queen, square)));
            let kinds: Vec<usize> = (0..lines.len()).filter(|&kind| attacks[kind]).collect();
            let is_accepted = trial.span.accepted_at.is_some();
            match (is_accepted, &kinds[..]) {
                (false, []) => return None,
                (false, &[kind]) => is_tested[kind] = true,
                (true, &[kind]) => accepted[kind] += 1,
                _ => {}
            }
            if !is_accepted {
                rejections += 1;
            } else if !kinds.is_empty() {
                first_wrong.get_or_insert(trial);
            }
        }
        // With no rejection to confirm which variable holds the queens, it has to be an array.
        let is_confirmed = rejections >= findings.n
            || (rejections == 0
                && search.queen_variable.shape.is_array()
                && search.trials.len() > findings.n * findings.n);
        if !is_confirmed {
            return None;
        }
        let is_missing = [0, 1, 2].map(|kind| !is_tested[kind] && accepted[kind] >= MIN_EXAMPLES);
        let key = match is_missing {
            _ if rejections == 0 => "pattern.nothing",
            [false, true, true] => "pattern.diagonals",
            [false, true, false] => "pattern.rising",
            [false, false, true] => "pattern.falling",
            [true, false, false] => "pattern.straight",
            _ => return None,
        };
        // A search that checks each full board at the end is slow, but needs no earlier test.
        if is_missing[1..] != [false; 2] && tests_full_boards(search, trace) {
            return None;
        }
        let first_wrong = first_wrong?;
        let in_helper = last_helper_instant(search, trace, first_wrong);
        let decision = in_helper.or(first_wrong.tested_at).or(first_wrong.span.accepted_at)?;
        let never_compares = |instant: usize| {
            let own_lines = trace.own_line_instants(trace.records[instant].call);
            own_lines.len() == 1 && trace.statement(instant).role == StatementRole::Other
        };
        Some(MissingTest {
            text: msg!(key, choice = names::board_line_name(straight)),
            line: trace.records[decision].line,
            is_stub: rejections == 0 && in_helper.is_some_and(never_compares),
        })
    }
}

/// Returns true if the program compares values, beyond its base case, once the board is full.
fn tests_full_boards(search: &ReconstructedSearch, trace: &Trace) -> bool {
    let n = search.search.n;
    let mut full = search.accepted_attempts().filter(|(_, trial)| trial.before + 1 == n);
    full.any(|(_, trial)| {
        let (Some(start), Some(end)) = (trial.span.placed_at, trial.span.end) else { return false };
        let tests =
            (start..end).filter(|&instant| trace.statement(instant).role > StatementRole::Other);
        let has_printed = trace.records[start].printed != trace.records[end].printed;
        !has_printed && tests.count() > 2
    })
}

/// Returns the last line that a helper function ran before a square was accepted.
fn last_helper_instant(
    search: &ReconstructedSearch,
    trace: &Trace,
    trial: &PlacementAttempt,
) -> Option<usize> {
    let function_at = |instant: usize| &trace.calls[trace.records[instant].call].function;
    let search_function = &trace.calls[search.first_and_last_call()[0]].function;
    let is_in_helper = |&instant: &usize| {
        trace.records[instant].kind == LineKind::Line && function_at(instant) != search_function
    };
    // The first helper is the test. A later one may mark the square.
    let end = trial.span.placed_at?;
    let first = (trial.span.start..end).find(is_in_helper)?;
    let call = trace.records[first].call;
    trace.last_own_instant_before(call, trace.calls[call].end?)
}

/// Names the arrays that the search writes to again and again, but always with the same value.
pub fn describe_uncleared_arrays(findings: &TraceAnalysis) -> Option<Message> {
    let trace = &findings.tracing.trace;
    let start = findings.exploration.as_ref()?.trials.first()?.span.start;
    let mut written: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for cell in AccessedElement::all_during(trace, start..usize::MAX) {
        if cell.site.is_write {
            written.entry(&cell.site.name).or_default().push(format!("{:?}", cell.value(1)?));
        }
    }
    written.retain(|_, values| values.len() > 1 && BTreeSet::from_iter(values).len() == 1);
    if written.is_empty() {
        return None;
    }
    let names = PlaceholderValue::list(
        written.keys().map(|name| msg!("word.code", text = name.to_string())),
    );
    Some(msg!("pattern.never-cleared", names = names))
}
