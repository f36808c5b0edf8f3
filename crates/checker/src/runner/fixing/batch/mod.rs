//! Runs many candidates for one program at one N, with a single build for each batch. A candidate
//! that passes here still has to be confirmed.

mod guard;
mod hosted;
mod native;
mod runner;

pub use runner::{BatchRunner, CandidateOutcome};

use super::candidate::CandidateFix;
use crate::analysis::program::Language;
use runner::OnOutcome;

/// Reports an outcome for each candidate in order, until `on_outcome` returns false or a stop is
/// requested.
pub fn run_candidates(runner: &BatchRunner, candidates: &[CandidateFix], on_outcome: OnOutcome) {
    let project = &runner.plan.project;
    let language = runner.syntax.language;
    let can_batch = project.files.len() == 1
        || (project.search_file_index == 0 && language == Language::Python);
    let reported = if !can_batch || candidates.is_empty() || runner.stop.is_requested() {
        Some(0)
    } else if language.compiles_to_machine_code() {
        native::run_candidates(runner, candidates, on_outcome)
    } else {
        hosted::run_candidates(runner, candidates, on_outcome)
    };
    let Some(reported) = reported else { return };
    for index in reported..candidates.len() {
        if runner.stop.is_requested() || !on_outcome(index, CandidateOutcome::NotRun) {
            break;
        }
    }
}
