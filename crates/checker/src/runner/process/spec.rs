//! What a process is given, the limits that it runs under, and how it ends.

use std::ffi::OsString;
use std::path::PathBuf;
#[cfg(not(target_family = "wasm"))]
pub use std::process::ExitStatus;
use std::time::Duration;

use crate::runner::sandbox::Sandbox;

/// A browser has no processes, threads, files or clock. Its page runs Python for the checker.
pub const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");
/// The working folder is this many levels inside the temporary folder, so that a path such as
/// `../include/board.h` or `../log.txt` stays inside.
pub const WORKING_FOLDER_DEPTH: usize = 2;

/// The limit on output. It is large enough for all the solutions for N=14 as lines of numbers, or
/// for N=13 as grids.
pub const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// The limit on memory. It is several times what is needed to store all the solutions for N=14 as
/// lists of strings. A browser gets less, because it may be on a phone.
pub const MAX_MEMORY_BYTES: u64 = if IS_IN_BROWSER { 1 << 30 } else { 2 << 30 };
/// The limit on the total size of the files in a process's folder. It is large enough for the
/// longest output and the longest trace.
pub const MAX_DISK_BYTES: u64 = 256 << 20;
pub const MAX_PROCESSES: usize = 128;

/// Describes a process to start, and what that process may access.
pub struct ProcessSpec {
    /// The program and its arguments.
    pub command_line: Vec<OsString>,
    /// Environment variables that are added to the sandbox's minimal environment.
    pub variables: Vec<(&'static str, OsString)>,
    /// The paths that the process may read and run, apart from the system's files and its own
    /// folder.
    pub readable: Vec<PathBuf>,
    pub sandbox: Sandbox,
}

impl ProcessSpec {
    pub fn set_env_variable(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitReason {
    Exited(ExitStatus),
    OutOfTime,
    /// The process reached this wall-clock limit, although it had processor time left.
    Stalled(Duration),
    TooMuchOutput,
    OutOfMemory,
    OutOfDisk,
    TooManyProcesses,
    Stopped,
}

pub struct ProcessOutcome {
    pub reason: ExitReason,
    /// The processor time that was used, or the wall-clock time on Windows.
    pub time: Duration,
}

/// The standard library's exit status cannot be created in WebAssembly.
#[cfg(target_family = "wasm")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitStatus(pub i32);

#[cfg(target_family = "wasm")]
impl ExitStatus {
    pub fn success(self) -> bool {
        self.0 == 0
    }

    pub fn code(self) -> Option<i32> {
        Some(self.0)
    }
}

#[cfg(target_family = "wasm")]
impl std::fmt::Display for ExitStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "exit status: {}", self.0)
    }
}
