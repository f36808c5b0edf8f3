//! Judging and tracing a program in the background, for a screen that is open already.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::check::Expect;
use super::findings::Findings;
use super::program::{Build, Judge, Judged, Stop};
use super::queens::Hints;
use crate::text::Message;

/// The least time between two reports of a growing trace.
const PAUSE: Duration = Duration::from_millis(200);

pub enum Update {
    Verdict(Result<Arc<Judged>, Message>),
    /// The program has this N built in, and is judged and traced again with it.
    BuiltIn(usize),
    Found(Result<Box<Findings>, Message>),
    Done,
}

pub struct Task {
    pub build: Build,
    pub hints: Hints,
    pub expect: Option<Expect>,
    pub time_limit: Duration,
}

/// Dropping it stops the program, and removes its files.
pub struct Inspection {
    pub updates: Receiver<Update>,
    stop: Stop,
    worker: Option<JoinHandle<()>>,
}

impl Inspection {
    /// `stop` is the one that the build was made with.
    pub fn start(task: Task, n: usize, stop: Stop) -> Inspection {
        let (sender, updates) = mpsc::channel();
        let worker = std::thread::spawn(move || {
            if let Some(own) = task.inspect(n, &sender) {
                let _ = sender.send(Update::BuiltIn(own));
                task.inspect(own, &sender);
            }
            let _ = sender.send(Update::Done);
        });
        Inspection { updates, stop, worker: Some(worker) }
    }
}

impl Drop for Inspection {
    fn drop(&mut self) {
        self.stop.request();
        if let Some(worker) = self.worker.take() {
            let _ = worker.join();
        }
    }
}

impl Task {
    pub fn judge(&self) -> Judge<'_> {
        Judge { build: &self.build, expect: self.expect, time_limit: self.time_limit }
    }

    /// Gives up as soon as the program proves to have another N built in, and returns that.
    /// A send fails only once the screen has closed.
    fn inspect(&self, n: usize, sender: &Sender<Update>) -> Option<usize> {
        let verdict: OnceLock<Result<Arc<Judged>, Message>> = OnceLock::new();
        let judged = || verdict.get()?.as_deref().ok();
        let built_in = || judged()?.built_in;
        let report = |tracing| {
            let findings = Findings::new(tracing, &self.build.source, n, &self.hints, judged());
            let _ = sender.send(Update::Found(Ok(Box::new(findings))));
        };
        let traced = std::thread::scope(|scope| {
            scope.spawn(|| {
                let verdict = verdict.get_or_init(|| self.judge().judge(n).map(Arc::new));
                let _ = sender.send(Update::Verdict(verdict.clone()));
            });
            let (mut next, mut reported) = (Instant::now(), 0);
            let traced = self.build.trace(n, |lines, so_far| {
                if lines > reported && Instant::now() >= next {
                    let began = Instant::now();
                    report(so_far());
                    // Looking at a long trace takes long, and must not starve the tracer.
                    (next, reported) = (Instant::now() + PAUSE.max(4 * began.elapsed()), lines);
                }
                built_in().is_none()
            });
            if let (Ok(tracing), None) = (&traced, verdict.get()) {
                report(tracing.clone());
            }
            traced
        });
        if let Some(own_n) = built_in() {
            return Some(own_n);
        }
        match traced {
            Ok(tracing) => report(tracing),
            Err(why) => _ = sender.send(Update::Found(Err(why))),
        }
        None
    }
}
