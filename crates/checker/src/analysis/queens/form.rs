//! Determines which built-in algorithm a traced search resembles, and which algorithm is the next
//! faster one.

use std::collections::BTreeSet;

use super::exploration::{PlacementAttempt, ReconstructedSearch};
use super::variable::QueenRepresentation;
use crate::analysis::trace::Trace;
use nqueens_engine::describe::LineKind;
use nqueens_engine::{Algorithm, RejectReasons};

/// Each row holds an algorithm and the next faster algorithm.
const ALGORITHMS: [(&str, Option<&str>); 6] = [
    ("brute", Some("promising")),
    ("rooks", Some("promising")),
    ("scan", Some("flags")),
    ("promising", Some("flags")),
    ("flags", Some("bitmask")),
    ("bitmask", None),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimilarAlgorithm {
    /// The built-in algorithm that the search resembles.
    pub algorithm: Algorithm,
    pub faster: Option<Algorithm>,
}

impl SimilarAlgorithm {
    pub fn of(exploration: &ReconstructedSearch, trace: &Trace) -> Option<SimilarAlgorithm> {
        let attacks = |(_, trial): (usize, &PlacementAttempt)| {
            Some(RejectReasons::from_attackers(
                trial.square?,
                exploration.queens_up_to_attempt(trial.parent).into_iter(),
            ))
        };
        let accepted_attacks: Vec<RejectReasons> =
            exploration.accepted_attempts().filter_map(attacks).collect();
        let tests_with_loop = |trial: &PlacementAttempt| {
            let instants = trial.span.start..trial.span.accepted_at.unwrap_or(0);
            let records = instants.map(|instant| trace.records[instant]);
            let mut seen = BTreeSet::new();
            records
                .filter(|record| record.kind == LineKind::Line)
                .any(|record| !seen.insert(record.statement()))
        };
        let is_rejected = |trial: &PlacementAttempt| trial.span.accepted_at.is_none();
        let name = if accepted_attacks
            .iter()
            .any(|reasons| reasons.has(exploration.search.order.choice_line_kind()))
        {
            "brute"
        } else if accepted_attacks.iter().any(|&reasons| reasons != RejectReasons::NONE) {
            // A search that tests diagonals as it goes, but too leniently, resembles no built-in
            // algorithm.
            if exploration.rejects_on_diagonals() {
                return None;
            }
            "rooks"
        } else if exploration.uses_masks() {
            "bitmask"
        } else if !exploration.trials.iter().any(is_rejected) {
            return None;
        } else if !exploration.trials.iter().any(tests_with_loop) {
            "flags"
        } else if matches!(exploration.queen_variable.shape, QueenRepresentation::Grid { .. }) {
            "scan"
        } else {
            "promising"
        };
        let &(_, faster) = ALGORITHMS.iter().find(|(known, ..)| *known == name)?;
        Some(SimilarAlgorithm {
            algorithm: Algorithm::from_name(name)?,
            faster: faster.and_then(Algorithm::from_name),
        })
    }
}
