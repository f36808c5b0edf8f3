//! A request to stop, shared by the threads that work on one program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::spec::IS_IN_BROWSER;

const POLLING_INTERVAL: Duration = Duration::from_millis(20);

/// A cancellation token. A request stops every run that shares the token.
#[derive(Clone)]
pub struct StopToken {
    /// The stop flags of this token's ancestors, followed by this token's own flag.
    flags: Vec<Arc<AtomicBool>>,
    /// A signal handler sets this flag, which stops everything.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for StopToken {
    fn default() -> StopToken {
        StopToken::with_interrupt_flag(Arc::default())
    }
}

impl StopToken {
    pub fn with_interrupt_flag(interrupt: Arc<AtomicBool>) -> StopToken {
        StopToken { flags: vec![Arc::default()], interrupt }
    }

    /// Returns a child token, which stops when this token does and can also be stopped by itself.
    pub fn child(&self) -> StopToken {
        let flags = self.flags.iter().cloned().chain([Arc::default()]).collect();
        StopToken { flags, interrupt: self.interrupt.clone() }
    }

    /// Runs `work` on another thread, and returns `None` as soon as a stop is requested. The thread
    /// is then left to finish by itself, so use this only for computation that owns no file and no
    /// process.
    pub fn run_unless_stopped<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        if IS_IN_BROWSER {
            return Some(work());
        }
        let (sender, result) = mpsc::channel();
        let worker = std::thread::spawn(move || _ = sender.send(work()));
        while !self.is_requested() {
            match result.recv_timeout(POLLING_INTERVAL) {
                Ok(value) => return Some(value),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().err()?)
                }
            }
        }
        None
    }

    pub fn request(&self) {
        self.flags[self.flags.len() - 1].store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.flags.iter().chain([&self.interrupt]).any(|flag| flag.load(Ordering::Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_does_not_wait_for_work_that_never_ends() {
        let stop = StopToken::default();
        assert_eq!(stop.run_unless_stopped(|| 7), Some(7));
        let (_sender, never) = mpsc::channel::<()>();
        let from_work = stop.clone();
        let endless = move || {
            from_work.request();
            never.recv()
        };
        assert_eq!(stop.run_unless_stopped(endless), None);
    }
}
