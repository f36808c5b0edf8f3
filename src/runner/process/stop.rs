//! A request to stop, shared by the threads that work on one program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Asks every run that shares it to stop.
#[derive(Clone)]
pub struct Stop {
    /// Its own flag is the last. The others are those of the work that it is part of.
    flags: Vec<Arc<AtomicBool>>,
    /// Stops everything: a signal sets it.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Stop {
    fn default() -> Stop {
        Stop::on(Arc::default())
    }
}

impl Stop {
    pub fn on(interrupt: Arc<AtomicBool>) -> Stop {
        Stop { flags: vec![Arc::default()], interrupt }
    }

    /// One that stops with this, and can be stopped without it.
    pub fn within(&self) -> Stop {
        let flags = self.flags.iter().cloned().chain([Arc::default()]).collect();
        Stop { flags, interrupt: self.interrupt.clone() }
    }

    pub fn request(&self) {
        self.flags[self.flags.len() - 1].store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.flags.iter().chain([&self.interrupt]).any(|flag| flag.load(Ordering::Relaxed))
    }
}
