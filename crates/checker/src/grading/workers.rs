//! Works on several programs at once, and on one alone where that needs the whole machine.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

/// Each program may take 2 GiB.
const MOST_WORKERS: usize = 4;
const REFRESH: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct JobLock {
    machine: RwLock<()>,
}

impl JobLock {
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _whole = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

/// The item whose result is next, and how much of all the work is done.
pub struct Waiting {
    pub index: usize,
    pub fraction_done: f64,
}

pub enum Event<T> {
    /// Sent a few times a second.
    Waiting(Waiting),
    /// The index of an item, and its result. These come in the order of the items.
    Done(usize, T),
}

/// Does `work` for each item on several threads, until `on_event` fails.
pub fn in_order<Item: Send, Output: Send, Error>(
    items: Vec<Item>,
    work: impl Fn(Item) -> Output + Sync,
    mut on_event: impl FnMut(Event<Output>) -> Result<(), Error>,
) -> Result<(), Error> {
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
    let count = items.len();
    let queue = Mutex::new(items.into_iter().enumerate());
    let next_item = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = &|sender: mpsc::Sender<(usize, Output)>| {
        while let Some((index, item)) = next_item() {
            if sender.send((index, work(item))).is_err() {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; workers] {
            scope.spawn(move || work_through(sender));
        }
        let mut early = BTreeMap::new();
        for index in 0..count {
            let output = loop {
                if let Some(output) = early.remove(&index) {
                    break output;
                }
                match results.recv_timeout(REFRESH) {
                    Ok((index, output)) => _ = early.insert(index, output),
                    Err(RecvTimeoutError::Timeout) => {}
                    // A worker has panicked, which the scope passes on.
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                let fraction_done = (index + early.len()) as f64 / count as f64;
                on_event(Event::Waiting(Waiting { index, fraction_done }))?;
            };
            on_event(Event::Done(index, output))?;
        }
        Ok(())
    })
}
