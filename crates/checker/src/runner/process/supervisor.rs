//! Starts a process of the operating system, and watches it until it ends.

use std::io;
use std::time::{Duration, Instant};

use super::scratch::ScratchFolder;
use super::spec::{
    ExitReason, MAX_DISK_BYTES, MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES, MAX_PROCESSES, ProcessOutcome,
    ProcessSpec,
};
use super::streams::Streams;
#[cfg(unix)]
use super::unix::ProcessTree;
use super::usage::{self, ResourceUsage};
#[cfg(windows)]
use super::windows::ProcessTree;
use crate::runner::sandbox::{self, AllowedPaths};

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
