//! Judging and tracing a program in the background, for a screen that is open already.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Build, Stop, judge, trace};
use crate::student::check::Expect;
use crate::student::findings::Findings;
use crate::student::news::News;
use crate::student::program::Judged;
use crate::student::queens::Hints;
use crate::text::Message;

/// The least time between two reports of a growing trace.
const PAUSE: Duration = Duration::from_millis(200);

/// What is asked of a program, and what the user has said of it.
#[derive(Clone)]
pub struct Terms {
    pub n: usize,
    pub hints: Hints,
    pub expect: Option<Expect>,
    pub time_limit: Duration,
}

pub struct Task {
    pub build: Build,
    pub terms: Terms,
}

/// Dropping it stops the program, and removes its files.
pub struct Inspection {
    pub news: Receiver<News>,
    stop: Stop,
    worker: Option<JoinHandle<()>>,
}

impl Inspection {
    pub fn start(task: Task) -> Inspection {
        let stop = task.build.stop().clone();
        let (sender, news) = mpsc::channel();
        let worker = std::thread::spawn(move || {
            if let Some(own) = task.inspect(task.terms.n, &sender) {
                let _ = sender.send(News::BuiltIn(own));
                task.inspect(own, &sender);
            }
            let _ = sender.send(News::Done);
        });
        Inspection { news, stop, worker: Some(worker) }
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
    pub fn judge(&self, n: usize) -> Result<Judged, Message> {
        judge(&self.build, n, self.terms.expect, self.terms.time_limit)
    }

    /// Gives up as soon as the program proves to have another N built in, and returns that.
    /// A send fails only once the screen has closed.
    fn inspect(&self, n: usize, sender: &Sender<News>) -> Option<usize> {
        let verdict: OnceLock<Result<Arc<Judged>, Message>> = OnceLock::new();
        let judged = || verdict.get()?.as_deref().ok();
        let built_in = || judged()?.built_in;
        let report = |tracing| {
            let findings =
                Findings::new(tracing, &self.build.source, n, &self.terms.hints, judged());
            let _ = sender.send(News::Found(Ok(Arc::new(findings))));
        };
        let traced = std::thread::scope(|scope| {
            scope.spawn(|| {
                let verdict = verdict.get_or_init(|| self.judge(n).map(Arc::new));
                let _ = sender.send(News::Verdict(verdict.clone()));
            });
            let (mut next, mut reported) = (Instant::now(), 0);
            let traced = trace(&self.build, n, |lines, so_far| {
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
            Err(why) => _ = sender.send(News::Found(Err(why))),
        }
        None
    }
}
