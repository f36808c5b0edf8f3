//! Judging and tracing a program in the background, for a screen that is open already.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::process::Stop;
use super::task::Task;
use crate::student::findings::Findings;
use crate::student::news::News;
use crate::text::Message;

/// The least time between two reports of a growing trace.
const PAUSE: Duration = Duration::from_millis(300);
/// A report holds a copy of the trace, so a longer one is reported only when it has ended.
const LONGEST_REPORTED: usize = 60_000;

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
            if let Err(why) = inspect(&task, &sender) {
                let _ = sender.send(News::Found(Err(why)));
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

/// An error says why there is no trace.
fn inspect(task: &Task, sender: &Sender<News>) -> Result<(), Message> {
    // A send fails only once the screen has closed.
    let send = |news| _ = sender.send(news);
    let mut verdict = task.judge(task.terms.n);
    if let Some(own) = verdict.as_ref().ok().and_then(|judged| judged.built_in) {
        send(News::BuiltIn(own));
        verdict = task.judge(own);
    }
    let verdict = verdict.map(Arc::new);
    send(News::Verdict(verdict.clone()));
    let judged = verdict?;
    let report = |tracing| {
        let findings = Findings::new(tracing, &task.terms.hints, &judged);
        send(News::Found(Ok(Arc::new(findings))));
    };
    let (mut next, mut reported) = (Instant::now() + PAUSE, 0);
    report(task.trace(&judged, |lines, so_far| {
        if (reported + 1..LONGEST_REPORTED).contains(&lines) && Instant::now() >= next {
            report(so_far());
            (next, reported) = (Instant::now() + PAUSE, lines);
        }
        true
    })?);
    Ok(())
}
