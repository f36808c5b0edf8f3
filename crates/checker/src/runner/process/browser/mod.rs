//! Runs a Python program in a browser, where there are no processes and no files.
//!
//! The page runs Python in a worker, and WebAssembly cannot wait for a worker. So the checker's work
//! is repeated instead: [`attempt`] runs it with the results that are known so far, and stops it at
//! the first process that has no result. The page runs that process, and asks for another attempt.
//! The work must therefore start the same processes in the same order each time.

mod folder;
mod streams;
mod supervisor;

pub use folder::ScratchFolder;
pub use streams::Streams;
pub use supervisor::{ProcessRequest, ProcessResult, attempt, supervise};

use std::time::Duration;

/// WebAssembly has no clock. No time passes for the checker, and the page enforces the time limits.
pub struct Stopwatch;

impl Stopwatch {
    pub fn now() -> Stopwatch {
        Stopwatch
    }

    pub fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}
