//! Diagnoses a Python program in a browser. The page runs each process that the checker asks for.

use std::sync::{Mutex, PoisonError};

use super::error::BuildError;
use super::pipeline::{Cancellation, DiagnosisEvent};
use super::process::{self, ProcessRequest, ProcessResult};
use super::screen_run::{RunKind, run_for_screen};
use crate::analysis::program::Source;
use crate::analysis::run_update::RunUpdate;

pub struct BrowserDiagnosis {
    source: Source,
    kind: RunKind,
    results: Vec<ProcessResult>,
    /// Every attempt repeats the updates of the one before, so this many are left out.
    updates_sent: usize,
}

pub enum NextStep {
    /// The page must run this process, and pass its result to [`BrowserDiagnosis::add_result`].
    Run(ProcessRequest),
    Done,
    Failed(BuildError),
}

impl BrowserDiagnosis {
    pub fn new(source: Source, kind: RunKind) -> BrowserDiagnosis {
        BrowserDiagnosis { source, kind, results: Vec::new(), updates_sent: 0 }
    }

    pub fn add_result(&mut self, result: ProcessResult) {
        self.results.push(result);
    }

    /// Works as far as the results allow. Returns the new updates, and what must happen next.
    pub fn advance(&mut self) -> (Vec<RunUpdate>, NextStep) {
        let updates = Mutex::new(Vec::new());
        let mut outcome = Ok(());
        let missing = process::attempt(&self.results, |stop| {
            let listener = |event| {
                // An update that follows a missing result describes a run that never happened.
                if let DiagnosisEvent::Update(update) = event
                    && !stop.is_requested()
                {
                    updates.lock().unwrap_or_else(PoisonError::into_inner).push(update);
                }
            };
            let cancellation = Cancellation::new(stop);
            outcome = run_for_screen(self.source.clone(), &self.kind, &cancellation, &listener);
        });
        let mut updates = updates.into_inner().unwrap_or_else(PoisonError::into_inner);
        let new_updates = updates.split_off(self.updates_sent.min(updates.len()));
        self.updates_sent += new_updates.len();
        let next = match (missing, outcome) {
            (Some(request), _) => NextStep::Run(request),
            (None, Ok(())) => NextStep::Done,
            (None, Err(error)) => NextStep::Failed(error),
        };
        (new_updates, next)
    }
}
