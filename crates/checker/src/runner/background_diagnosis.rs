//! Diagnoses a program on a background thread, for a screen that shows the results as they come.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use super::error::BuildError;
use super::pipeline::{Cancellation, DiagnosisEvent};
use super::process::StopToken;
use super::screen_run::{RunKind, run_for_screen};
use crate::analysis::program::Source;
use crate::analysis::run_update::RunUpdate;

/// A diagnosis that runs on a background thread. Dropping it stops the program and removes its
/// files.
pub struct BackgroundDiagnosis {
    /// Receives one value: the file that holds the search, or the reason why the build failed.
    pub built: Receiver<Result<Source, BuildError>>,
    /// Receives the updates that follow a successful build.
    pub updates: Receiver<RunUpdate>,
    cancellation: Cancellation,
    worker: Option<JoinHandle<()>>,
}

impl BackgroundDiagnosis {
    pub fn start(source: Source, kind: RunKind, stop: &StopToken) -> BackgroundDiagnosis {
        let cancellation = Cancellation::new(&stop.child());
        let worker_cancellation = cancellation.clone();
        let (build_sender, built) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        // A send fails only once the screen has closed, so its result is ignored.
        let worker = std::thread::spawn(move || {
            let listener = |event| match event {
                DiagnosisEvent::Update(RunUpdate::Started(source)) => {
                    _ = build_sender.send(Ok(source))
                }
                DiagnosisEvent::Update(update) => _ = update_sender.send(update),
                DiagnosisEvent::Traced(_) | DiagnosisEvent::Timing => {}
            };
            let result = run_for_screen(source, &kind, &worker_cancellation, &listener);
            // The error is sent on both channels. If a successful build was already reported, the
            // screen no longer reads the build channel, and sees the error as an update.
            if let Err(error) = result {
                let _ = build_sender.send(Err(error.clone()));
                let _ = update_sender.send(RunUpdate::TraceAnalyzed(Err(error.cause())));
            }
            let _ = update_sender.send(RunUpdate::Done);
        });
        BackgroundDiagnosis { built, updates, cancellation, worker: Some(worker) }
    }

    pub fn stop_fix_search(&self) {
        self.cancellation.fix_search.request();
    }
}

impl Drop for BackgroundDiagnosis {
    fn drop(&mut self) {
        self.cancellation.everything.request();
        if let Some(worker) = self.worker.take() {
            let _ = worker.join();
        }
    }
}
