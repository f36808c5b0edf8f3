//! Does a list of jobs on several threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Each program may take 2 GiB, so more cores than this are not used.
const MAX_WORKERS: usize = 4;
const REFRESH_INTERVAL: Duration = Duration::from_millis(200);

/// Does `work` for each job, starting them in order. `on_result` is called on this thread with each
/// result as it comes, and with `None` a few times a second in between. If it fails, no more jobs start.
pub fn run_all<Job: Send, Output: Send, Error>(
    jobs: Vec<Job>,
    work: impl Fn(Job) -> Output + Sync,
    mut on_result: impl FnMut(Option<Output>) -> Result<(), Error>,
) -> Result<(), Error> {
    let worker_count = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS);
    let queue = Mutex::new(jobs.into_iter());
    let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through_queue = &|sender: mpsc::Sender<Output>| {
        while let Some(job) = next_job() {
            if sender.send(work(job)).is_err() {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; worker_count] {
            scope.spawn(move || work_through_queue(sender));
        }
        loop {
            match results.recv_timeout(REFRESH_INTERVAL) {
                Ok(output) => on_result(Some(output))?,
                Err(RecvTimeoutError::Timeout) => on_result(None)?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })
}
