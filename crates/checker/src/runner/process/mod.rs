//! Starts every process that works on a student's program, keeps it within its limits, and stops
//! everything that it started.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod scratch;
mod spec;
mod stop;
#[cfg(not(target_family = "wasm"))]
mod streams;
#[cfg(not(target_family = "wasm"))]
mod supervisor;
#[cfg(unix)]
mod unix;
#[cfg(not(target_family = "wasm"))]
mod usage;
#[cfg(windows)]
mod windows;

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant as Stopwatch;

#[cfg(target_family = "wasm")]
pub use browser::{
    ProcessRequest, ProcessResult, ScratchFolder, Stopwatch, Streams, attempt, supervise,
};
#[cfg(not(target_family = "wasm"))]
pub use scratch::{ScratchFolder, temporary_folder};
pub use spec::{
    ExitReason, ExitStatus, IS_IN_BROWSER, MAX_DISK_BYTES, MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES,
    MAX_PROCESSES, ProcessOutcome, ProcessSpec, WORKING_FOLDER_DEPTH,
};
pub use stop::StopToken;
#[cfg(not(target_family = "wasm"))]
pub use streams::Streams;
#[cfg(not(target_family = "wasm"))]
pub use supervisor::supervise;
