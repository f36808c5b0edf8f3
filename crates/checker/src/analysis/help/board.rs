//! Finds the first step at which a traced search differs from a correct one.

use super::mistake::{Mistake, MistakeKind};
use super::stale;
use crate::analysis::audit::{self, AuditRules};
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::queens::ReconstructedSearch;
use crate::analysis::trace::TraceExtent;
use nqueens_engine::Event;

/// Returns the first mistake that shows on the board. `may_stop` says whether the search is allowed
/// to end at its first solution.
pub fn first_mistake(findings: &TraceAnalysis, may_stop: bool) -> Option<Mistake> {
    let exploration = findings.exploration.as_ref()?;
    let trace = &findings.tracing.trace;
    let timed = exploration.timed_events();
    let (index, kind) = audit_events(findings, &timed, may_stop)?;
    let (instant, trial_index, event) = *timed.get(index)?;
    let trial = &exploration.trials[trial_index];
    let mut queens = exploration.queens_up_to_attempt(Some(trial_index));
    if let audit::MistakeKind::Rejected(square) | audit::MistakeKind::Skipped(square) = kind {
        let level = |square| exploration.search.order.level_and_choice(square).0;
        queens.truncate(queens.iter().take_while(|&&queen| level(queen) != level(square)).count());
    }
    let mistake = match kind {
        audit::MistakeKind::Attacked(clash) => {
            Mistake::at(findings, instant, MistakeKind::Attacked(clash))
        }
        audit::MistakeKind::Rejected(square) => {
            let stale_mark = stale::find(exploration, trace, trial);
            Mistake::at(findings, instant, MistakeKind::Rejected(square, stale_mark))
        }
        audit::MistakeKind::Repeated(square) => {
            Mistake::at(findings, instant, MistakeKind::Repeated(square))
        }
        audit::MistakeKind::Skipped(square) => {
            // A skipped square on the first level is detected only after the last event. On any
            // other level, it is detected when the previous level's queen is removed.
            let is_first_level = exploration.search.order.level_and_choice(square).0
                == exploration.trials[0].span.placement.0 as usize;
            let node = if is_first_level { trial.span.owner } else { trial.span.child };
            let end = node.and_then(|node| trace.calls[exploration.nodes[node].call].end);
            let end = if is_first_level {
                end.filter(|&end| end >= instant).unwrap_or(instant)
            } else if matches!(event, Event::Unplace(_)) {
                end.filter(|&end| end < instant).unwrap_or(instant.saturating_sub(1))
            } else {
                return None;
            };
            let last_line = trace.last_own_instant_before(trace.records[end].call, end + 1)?;
            Mistake {
                instant: end,
                ..Mistake::at(findings, last_line, MistakeKind::Skipped(square))
            }
        }
        _ => return None,
    };
    Some(Mistake { queens, ..mistake })
}

/// Returns true if the program's queens were found, and they follow the rules of backtracking for
/// as long as they were traced.
pub fn is_correct_search(findings: &TraceAnalysis) -> bool {
    findings.exploration.as_ref().is_some_and(|exploration| {
        audit_events(findings, &exploration.timed_events(), true).is_none()
            && exploration
                .trials
                .iter()
                .all(|trial| trial.square.is_some() || trial.span.accepted_at.is_none())
    })
}

/// Returns true if the search that was reconstructed from the trace is reliable without a correct
/// run to compare with. The search must reject squares on diagonals or use bit masks, place at
/// least N queens, and never try a square off the board.
pub fn is_reconstruction_reliable(exploration: &ReconstructedSearch) -> bool {
    (exploration.rejects_on_diagonals() || exploration.uses_masks())
        && exploration.accepted_attempts().count() >= exploration.search.n
        && exploration.trials.iter().all(|trial| trial.square.is_some())
}

fn audit_events(
    findings: &TraceAnalysis,
    timed: &[(usize, usize, Event)],
    may_stop: bool,
) -> Option<(usize, audit::MistakeKind)> {
    let exploration = findings.exploration.as_ref()?;
    let rules = AuditRules {
        is_whole: findings.tracing.trace.calls[exploration.first_and_last_call()[0]].end.is_some()
            && findings.tracing.extent == TraceExtent::Complete
            && findings.tracing.trace.error.is_none(),
        shows_first_level: true,
        shows_last_level: !exploration.is_last_level_hidden,
        shows_tests: true,
        may_stop: may_stop && exploration.stops_at_first_solution(),
        may_look_ahead: true,
    };
    audit::audit(&exploration.search, timed.iter().map(|&(.., event)| event), rules).mistake
}
