//! Diagnoses a program on a background thread, for a screen that shows the results as they come.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use super::diagnosis::{Diagnosis, Outcome};
use super::error::BuildError;
use super::pipeline::{Cancellation, Event, Purpose, diagnose};
use super::process::Stop;
use super::terms::Terms;
use crate::analysis::news::News;
use crate::analysis::program::Source;

/// A diagnosis that runs on a background thread. Dropping it stops the program and removes its
/// files.
pub struct Inspection {
    /// Receives one value: the file that holds the search, or the reason why the build failed.
    pub built: Receiver<Result<Source, BuildError>>,
    /// Receives the updates that follow a successful build.
    pub updates: Receiver<News>,
    cancellation: Cancellation,
    worker: Option<JoinHandle<()>>,
}

impl Inspection {
    pub fn start(source: Source, terms: Terms, stop: &Stop) -> Inspection {
        let cancellation = Cancellation::new(&stop.within());
        let worker_cancellation = cancellation.clone();
        let (build_sender, built) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        // A send fails only once the screen has closed, so its result is ignored.
        let worker = std::thread::spawn(move || {
            let listener = |event| match event {
                Event::Update(News::Started(source)) => _ = build_sender.send(Ok(source)),
                Event::Update(update) => _ = update_sender.send(update),
                Event::Traced(_) | Event::Timing => {}
            };
            match diagnose(source, &terms, &Purpose::Screen, &worker_cancellation, &listener) {
                Ok(Diagnosis { outcome: Outcome::CompileError(cause), .. }) => {
                    let _ = build_sender.send(Err(BuildError::Unbuilt(cause)));
                }
                Ok(_) => {}
                // If the build has already been reported, the first of these two messages is never
                // read.
                Err(why) => {
                    let _ = build_sender.send(Err(BuildError::Setup(why.clone())));
                    let _ = update_sender.send(News::Found(Err(why)));
                }
            }
            let _ = update_sender.send(News::Done);
        });
        Inspection { built, updates, cancellation, worker: Some(worker) }
    }

    pub fn stop_fix_search(&self) {
        self.cancellation.fix_search.request();
    }
}

impl Drop for Inspection {
    fn drop(&mut self) {
        self.cancellation.everything.request();
        if let Some(worker) = self.worker.take() {
            let _ = worker.join();
        }
    }
}
