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

pub use scratch::{FOLDERS_ABOVE, Scratch, temporary_folder};
pub use stop::Stop;
pub use streams::Streams;
#[cfg(unix)]
use unix::ProcessTree;
use usage::Usage;
#[cfg(windows)]
use windows::ProcessTree;

use super::sandbox::{self, Access, Sandbox};

/// Holds all the solutions of N=14 as lines of numbers, or of N=13 as grids.
pub const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// Holds all the solutions of N=14 as lists of strings, several times over.
pub const MAX_MEMORY_BYTES: u64 = 2 << 30;
/// The limit on all the files in a process's folder. It holds the longest output and the longest trace.
pub const MAX_DISK_BYTES: u64 = 256 << 20;
pub const MAX_PROCESSES: usize = 128;

/// The wall-clock limit is this many times the limit on processor time, plus the allowance.
const WALL_CLOCK_FACTOR: u32 = 5;
const WALL_CLOCK_ALLOWANCE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// Measuring reads the system's table of processes and walks the folder, so it is done less often.
const MEASURING_INTERVAL: Duration = Duration::from_millis(100);

/// What to start, and what it may use.
pub struct Launch {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// Added to the reduced environment.
    pub variables: Vec<(&'static str, OsString)>,
    /// What it may read and run, apart from the system's files and its own folder.
    pub readable: Vec<PathBuf>,
    pub sandbox: Sandbox,
}

impl Launch {
    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Exited(ExitStatus),
    OutOfTime,
    /// It reached the wall-clock limit, which is given, with processor time to spare.
    Stalled(Duration),
    Flooded,
    OutOfMemory,
    OutOfDisk,
    TooManyProcesses,
    Stopped,
}

pub struct Supervised {
    pub halt: Halt,
    /// Processor time, except on Windows, where it is wall-clock time.
    pub time: Duration,
}

/// Runs a process in `folder` until it ends, passes a limit, or `should_continue` says no.
/// `time_limit` is in processor time, so that a busy machine changes no result.
pub fn supervise(
    launch: &Launch,
    folder: &Scratch,
    streams: &Streams,
    time_limit: Duration,
    mut should_continue: impl FnMut() -> bool,
) -> io::Result<Supervised> {
    let wall_clock_limit =
        time_limit.saturating_mul(WALL_CLOCK_FACTOR).saturating_add(WALL_CLOCK_ALLOWANCE);
    let began = Instant::now();
    let mut processes = spawn(launch, folder, streams)?;
    let mut usage = Usage::default();
    let mut disk_bytes = 0;
    let mut last_measured = began;
    let halt = loop {
        let status = processes.try_wait()?;
        if status.is_none() && last_measured.elapsed() >= MEASURING_INTERVAL {
            usage = usage::measure(processes.id());
            disk_bytes = folder.size();
            last_measured = Instant::now();
        }
        let time = usage.time.max(processes.total_time().unwrap_or_default());
        if streams.bytes_written() > MAX_OUTPUT_BYTES {
            break Halt::Flooded;
        } else if time > time_limit {
            break Halt::OutOfTime;
        } else if let Some(status) = status {
            let is_full = !status.success() && folder.size() >= MAX_DISK_BYTES;
            break if is_full { Halt::OutOfDisk } else { Halt::Exited(status) };
        } else if usage.processes > MAX_PROCESSES {
            break Halt::TooManyProcesses;
        } else if usage.memory_bytes > MAX_MEMORY_BYTES {
            break Halt::OutOfMemory;
        } else if disk_bytes >= MAX_DISK_BYTES {
            break Halt::OutOfDisk;
        } else if began.elapsed() > wall_clock_limit {
            break Halt::Stalled(wall_clock_limit);
        } else if !should_continue() {
            break Halt::Stopped;
        }
        // Short at first, so that the end of a short run is noticed at once.
        std::thread::sleep((began.elapsed() / 50).min(LONGEST_PAUSE));
    };
    let time = match processes.total_time() {
        Some(total) => total.max(usage.time),
        None if cfg!(windows) => began.elapsed(),
        None => usage.time,
    };
    Ok(Supervised { halt, time })
}

fn spawn(launch: &Launch, folder: &Scratch, streams: &Streams) -> io::Result<ProcessTree> {
    let access = Access { writable: folder.root(), readable: &launch.readable };
    let (mut command, restriction) = sandbox::command(launch.sandbox, &launch.words, &access)?;
    command.env_clear();
    command.envs(sandbox::environment(folder.path()));
    command.envs(launch.variables.iter().cloned());
    command.current_dir(folder.path());
    streams.attach(&mut command)?;
    ProcessTree::spawn(command, restriction, folder.root())
}
