//! Work on several programs at once, and on one alone where its time matters.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use crate::cli::progress::Progress;
use crate::text::{Lang, Message};

/// Each program may take 2 GiB.
const MOST_WORKERS: usize = 4;
const REFRESH: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Crew {
    machine: RwLock<()>,
}

impl Crew {
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _whole = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

/// Does `work` for each item, and hands the results to `take` in order, until that fails. `doing` says
/// what is being waited for.
pub fn in_order<Item: Sync, Done: Send, Failure>(
    items: &[Item],
    doing: impl Fn(&Item) -> Message,
    lang: Lang,
    work: impl Fn(&Item) -> Done + Sync,
    mut take: impl FnMut(&Item, Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
    let (next, work, mut progress) = (&AtomicUsize::new(0), &work, Progress::new(lang));
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; workers] {
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut own = indices.map_while(|index| Some((index, work(items.get(index)?))));
                own.try_for_each(|done| sender.send(done).ok())
            });
        }
        let mut early = BTreeMap::new();
        for (index, item) in items.iter().enumerate() {
            while !early.contains_key(&index) {
                match results.recv_timeout(REFRESH) {
                    Ok((index, done)) => _ = early.insert(index, done),
                    Err(RecvTimeoutError::Timeout) => {}
                    // A worker has panicked, which the scope passes on.
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                let fraction = (index + early.len()) as f64 / items.len() as f64;
                progress.show(|| doing(item), Some(fraction));
            }
            progress.clear();
            take(item, early.remove(&index).expect("it was waited for"))?;
        }
        Ok(())
    })
}
