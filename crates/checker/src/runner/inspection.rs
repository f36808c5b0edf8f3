//! Judging, tracing and mending a program in the background, for a screen that is open already.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::helping;
use super::process::Stop;
use super::task::Task;
use crate::analysis::findings::Findings;
use crate::analysis::help::{EditCount, Explanation, Help};
use crate::analysis::news::News;
use nqueens_text::Message;

/// The least time between two reports of a growing trace.
const PAUSE: Duration = Duration::from_millis(300);
/// A report holds a copy of the trace, so a longer one is reported only when it has ended.
const LONGEST_REPORTED: usize = 60_000;

/// Dropping it stops the program, and removes its files.
pub struct Inspection {
    pub news: Receiver<News>,
    stop: Stop,
    /// Ends only the search for a fix.
    pub fixing: Stop,
    worker: Option<JoinHandle<()>>,
}

impl Inspection {
    pub fn start(task: Task) -> Inspection {
        let stop = task.build.stop().clone();
        let (sender, news) = mpsc::channel();
        let fixing = stop.within();
        let own_fixing = fixing.clone();
        let worker = std::thread::spawn(move || {
            // A send fails only once the screen has closed.
            let send = |news| _ = sender.send(news);
            if let Err(why) = inspect(&task, &own_fixing, &send) {
                send(News::Found(Err(why)));
            }
            send(News::Done);
        });
        Inspection { news, stop, fixing, worker: Some(worker) }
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

/// An error says why there is no verdict.
fn inspect(task: &Task, fixing: &Stop, send: &(dyn Fn(News) + Sync)) -> Result<(), Message> {
    let verdict = task.verdict().map(Arc::new);
    if let Some(own) = verdict.as_ref().ok().and_then(|judged| judged.built_in) {
        send(News::BuiltIn(own));
    }
    send(News::Verdict(verdict.clone()));
    let judged = &*verdict?;
    // Whichever of the two comes later is explained with the other.
    let known = Mutex::new((None::<Arc<Findings>>, None::<Arc<Help>>));
    let report = &|news: News| {
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        match &news {
            News::Found(found) => known.0 = found.clone().ok(),
            News::Helped(help) => known.1 = Some(help.clone()),
            _ => {}
        }
        let explained = known
            .0
            .as_ref()
            .zip(known.1.as_ref())
            .map(|(found, help)| Explanation::new(found, judged, help));
        send(news);
        explained.into_iter().for_each(|it| send(News::Explained(Arc::new(it))));
    };
    let found = |tracing| Arc::new(Findings::new(tracing, &task.terms.hints, judged.n));
    std::thread::scope(|scope| {
        let last_told = Mutex::new(Instant::now());
        let tell = move |tries: EditCount| {
            let mut last = last_told.lock().unwrap_or_else(PoisonError::into_inner);
            if tries.done == 0 || last.elapsed() > PAUSE {
                *last = Instant::now();
                send(News::Tried(tries));
            }
        };
        scope.spawn(move || {
            report(News::Helped(Arc::new(helping::help(task, judged, fixing, &tell))))
        });
        let (mut next, mut reported) = (Instant::now() + PAUSE, 0);
        let tracing = task.trace(judged, |lines, so_far| {
            if (reported + 1..LONGEST_REPORTED).contains(&lines) && Instant::now() >= next {
                report(News::Found(Ok(found(so_far()))));
                (next, reported) = (Instant::now() + PAUSE, lines);
            }
            true
        });
        report(News::Found(tracing.map(found)));
    });
    Ok(())
}
