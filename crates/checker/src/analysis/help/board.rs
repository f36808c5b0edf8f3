//! The first step at which a traced search parts from a sound one.

use super::mistake::{Mistake, MistakeKind};
use super::stale;
use crate::analysis::audit::{self, Fault, Rules};
use crate::analysis::findings::Findings;
use crate::analysis::queens::Exploration;
use nqueens_engine::Event;

/// `may_stop` is whether it may end at its first solution.
pub fn first_mistake(findings: &Findings, may_stop: bool) -> Option<Mistake> {
    let (exploration, trace) = (findings.exploration.as_ref()?, &findings.tracing.trace);
    let timed = exploration.timed_events();
    let (index, fault) = first_fault(findings, &timed, may_stop)?;
    let (instant, trial, event) = *timed.get(index)?;
    let trial = &exploration.trials[trial];
    Some(match fault {
        Fault::Attacked(clash) => Mistake::at(findings, instant, MistakeKind::Attacked(clash)),
        Fault::Refused(square) => {
            let leftover = stale::find(exploration, trace, trial);
            Mistake::at(findings, instant, MistakeKind::Refused(square, leftover))
        }
        Fault::Repeated(square) => Mistake::at(findings, instant, MistakeKind::Repeated(square)),
        Fault::Untried(square) => {
            // After the last event it is the first level that is left. Else the queen is still to come off.
            let is_first_level = exploration.search.order.locate(square).0
                == exploration.trials[0].stretch.pick.0 as usize;
            let node = if is_first_level { trial.stretch.owner } else { trial.stretch.child };
            let end = node.and_then(|node| trace.calls[exploration.nodes[node].call].end);
            let end = match event {
                _ if is_first_level => end.filter(|&end| end >= instant).unwrap_or(instant),
                Event::Unplace(_) => {
                    end.filter(|&end| end < instant).unwrap_or(instant.saturating_sub(1))
                }
                _ => return None,
            };
            let last_line = trace.own_before(trace.records[end].call, end + 1)?;
            Mistake {
                instant: end,
                ..Mistake::at(findings, last_line, MistakeKind::Skipped(square))
            }
        }
        _ => return None,
    })
}

/// Whether its queens were found, and do as far as they were traced what backtracking does.
pub fn is_sound(findings: &Findings) -> bool {
    findings.exploration.as_ref().is_some_and(|exploration| {
        first_fault(findings, &exploration.timed_events(), true).is_none()
            && exploration
                .trials
                .iter()
                .all(|trial| trial.square.is_some() || trial.stretch.kept_at.is_none())
    })
}

/// With no right run to compare with, the queens are trusted only if the search refuses squares for
/// their sake, and never puts one off the board.
pub fn is_certain(exploration: &Exploration) -> bool {
    (exploration.refuses_on_diagonals() || exploration.uses_masks())
        && exploration.kept().count() >= exploration.search.n
        && exploration.trials.iter().all(|trial| trial.square.is_some())
}

fn first_fault(
    findings: &Findings,
    timed: &[(usize, usize, Event)],
    may_stop: bool,
) -> Option<(usize, Fault)> {
    let exploration = findings.exploration.as_ref()?;
    let rules = Rules {
        is_whole: findings.tracing.trace.calls[exploration.calls()[0]].end.is_some()
            && findings.tracing.extent == crate::analysis::trace::Extent::Whole
            && findings.tracing.trace.error.is_none(),
        shows_first_level: true,
        shows_last_level: !exploration.is_last_level_unseen,
        shows_tests: true,
        may_stop: may_stop && exploration.stops_at_first(),
        may_look_ahead: true,
    };
    audit::audit(&exploration.search, timed.iter().map(|&(.., event)| event), rules).mistake
}
