//! Starts every process that works on a student's program, keeps it within its limits, and stops
//! everything that it started.

mod scratch;
mod stop;
mod streams;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub use scratch::{ScratchFolder, WORKING_FOLDER_DEPTH, temporary_folder};
pub use stop::StopToken;
pub use streams::Streams;
#[cfg(unix)]
use unix::ProcessTree;
use usage::ResourceUsage;
#[cfg(windows)]
use windows::ProcessTree;

use super::sandbox::{self, AllowedPaths, Sandbox};

/// The limit on output. It is large enough for all the solutions for N=14 as lines of numbers, or
/// for N=13 as grids.
pub const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// The limit on memory. It is several times what is needed to store all the solutions for N=14 as
/// lists of strings.
pub const MAX_MEMORY_BYTES: u64 = 2 << 30;
/// The limit on the total size of the files in a process's folder. It is large enough for the
/// longest output and the longest trace.
pub const MAX_DISK_BYTES: u64 = 256 << 20;
pub const MAX_PROCESSES: usize = 128;

/// The wall-clock limit is this many times the limit on processor time, plus
/// `WALL_CLOCK_ALLOWANCE`.
const WALL_CLOCK_FACTOR: u32 = 5;
const WALL_CLOCK_ALLOWANCE: Duration = Duration::from_secs(10);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The pause between two polls is the time since the start, divided by this number.
const POLL_DIVISOR: u32 = 50;
/// Measuring resource use reads the system's process table and walks the folder, so it is done only
/// this often.
const MEASURING_INTERVAL: Duration = Duration::from_millis(100);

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

/// Runs a process in `folder` until it ends, exceeds a limit, or `should_continue` returns false.
/// `time_limit` is in processor time, so that a busy machine does not change the result.
pub fn supervise(
    launch: &ProcessSpec,
    folder: &ScratchFolder,
    streams: &Streams,
    time_limit: Duration,
    mut should_continue: impl FnMut() -> bool,
) -> io::Result<ProcessOutcome> {
    let wall_clock_limit =
        time_limit.saturating_mul(WALL_CLOCK_FACTOR).saturating_add(WALL_CLOCK_ALLOWANCE);
    let began = Instant::now();
    let mut processes = spawn(launch, folder, streams)?;
    let mut usage = ResourceUsage::default();
    let mut disk_bytes = 0;
    let mut last_measured = began;
    let halt = loop {
        let status = processes.try_wait()?;
        if status.is_none() && last_measured.elapsed() >= MEASURING_INTERVAL {
            usage = usage::measure(processes.id());
            disk_bytes = folder.total_file_bytes();
            last_measured = Instant::now();
        }
        let time = usage.time.max(processes.total_time().unwrap_or_default());
        if streams.bytes_written() > MAX_OUTPUT_BYTES {
            break ExitReason::TooMuchOutput;
        } else if time > time_limit {
            break ExitReason::OutOfTime;
        } else if let Some(status) = status {
            let is_full = !status.success() && folder.total_file_bytes() >= MAX_DISK_BYTES;
            break if is_full { ExitReason::OutOfDisk } else { ExitReason::Exited(status) };
        } else if usage.processes > MAX_PROCESSES {
            break ExitReason::TooManyProcesses;
        } else if usage.memory_bytes > MAX_MEMORY_BYTES {
            break ExitReason::OutOfMemory;
        } else if disk_bytes >= MAX_DISK_BYTES {
            break ExitReason::OutOfDisk;
        } else if began.elapsed() > wall_clock_limit {
            break ExitReason::Stalled(wall_clock_limit);
        } else if !should_continue() {
            break ExitReason::Stopped;
        }
        // The pause is short at first, so that the end of a short run is noticed at once.
        std::thread::sleep((began.elapsed() / POLL_DIVISOR).min(MAX_POLL_INTERVAL));
    };
    let time = match processes.total_time() {
        Some(total) => total.max(usage.time),
        None if cfg!(windows) => began.elapsed(),
        None => usage.time,
    };
    Ok(ProcessOutcome { reason: halt, time })
}

fn spawn(
    launch: &ProcessSpec,
    folder: &ScratchFolder,
    streams: &Streams,
) -> io::Result<ProcessTree> {
    let access = AllowedPaths { writable: folder.root(), readable: &launch.readable };
    let (mut command, restriction) =
        sandbox::command(launch.sandbox, &launch.command_line, &access)?;
    command.env_clear();
    command.envs(sandbox::environment(folder.path()));
    command.envs(launch.variables.iter().cloned());
    command.current_dir(folder.path());
    streams.attach(&mut command)?;
    ProcessTree::spawn(command, restriction, folder.root())
}
