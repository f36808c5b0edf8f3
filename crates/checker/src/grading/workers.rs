//! Runs a list of jobs on several threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Each program may use 2 GiB of memory, so no more than this many run at once.
const MAX_WORKERS: usize = 4;
const REFRESH_INTERVAL: Duration = Duration::from_millis(200);

/// Runs `work` for each job, starting the jobs in order. `on_result` is called on this thread with
/// each result as it arrives, and with `None` a few times a second in between. If `on_result`
/// fails, no more jobs start.
pub fn run_jobs_in_parallel<Job: Send, Output: Send, Error>(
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
