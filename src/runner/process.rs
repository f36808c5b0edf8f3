//! Running a command within limits, and stopping all that it started.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// The names of a process's standard streams, which are files in its folder. Unlike pipes, files
/// cannot be held open by a child that it has left behind.
const INPUT: &str = "nqueens-input";
pub const OUTPUT: &str = "nqueens-output";
pub const ERRORS: &str = "nqueens-errors";

/// Holds all the solutions of N=14 as lines of numbers, or of N=13 as grids.
pub const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// Holds all the solutions of N=14 as lists of strings, several times over.
pub const MAX_MEMORY_BYTES: u64 = 2 << 30;
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// Every process that a run starts inherits this variable, with the run's folder as its value.
const MARK: &str = "NQUEENS_RUN";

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Exited(ExitStatus),
    OutOfTime,
    Flooded,
    OutOfMemory,
    Stopped,
}

pub struct Supervised {
    pub halt: Halt,
    pub time: Duration,
    /// Whether it took any of its standard input.
    pub has_read: bool,
}

/// Runs `command` in `folder` until it ends, passes a limit, or `goes_on` says no.
pub fn supervise(
    mut command: Command,
    folder: &Path,
    input: &str,
    time_limit: Duration,
    mut goes_on: impl FnMut() -> bool,
) -> io::Result<Supervised> {
    std::fs::write(folder.join(INPUT), input)?;
    let mut given = File::open(folder.join(INPUT))?;
    command
        .current_dir(folder)
        .envs(["TMPDIR", "TEMP", "TMP", MARK].map(|name| (name, folder)))
        .stdin(given.try_clone()?)
        .stdout(File::create(folder.join(OUTPUT))?)
        .stderr(File::create(folder.join(ERRORS))?);
    let began = Instant::now();
    let mut processes = ProcessTree::spawn(command, folder)?;
    let halt = loop {
        let status = processes.leader.inner_mut().try_wait()?;
        if written(folder, OUTPUT) + written(folder, ERRORS) > MAX_OUTPUT_BYTES {
            break Halt::Flooded;
        } else if let Some(status) = status {
            break Halt::Exited(status);
        } else if began.elapsed() > time_limit {
            break Halt::OutOfTime;
        } else if resident_bytes(processes.leader.id())
            .is_some_and(|bytes| bytes > MAX_MEMORY_BYTES)
        {
            break Halt::OutOfMemory;
        } else if !goes_on() {
            break Halt::Stopped;
        }
        // Short at first, so that a short run is timed closely.
        std::thread::sleep((began.elapsed() / 50).min(LONGEST_PAUSE));
    };
    Ok(Supervised { halt, time: began.elapsed(), has_read: given.stream_position()? > 0 })
}

/// The bytes that are in one of its files by now.
pub fn written(folder: &Path, name: &str) -> u64 {
    folder.join(name).metadata().map_or(0, |file| file.len())
}

/// `None` on any system but Linux. A limit on addresses would refuse to start Java or Node.
fn resident_bytes(pid: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}

/// A process and all that it starts. They end when this is dropped.
struct ProcessTree<'a> {
    leader: Box<dyn ChildWrapper>,
    folder: &'a Path,
}

impl ProcessTree<'_> {
    fn spawn(command: Command, folder: &Path) -> io::Result<ProcessTree<'_>> {
        let mut command = CommandWrap::from(command);
        // A session of its own also keeps it away from our terminal.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(ProcessTree { leader: command.spawn()?, folder })
    }
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        // Either fails only if they have all ended already.
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().wait();
        end_strays(self.folder);
    }
}

/// Ends the processes that have left the group, as a daemon does.
#[cfg(target_os = "linux")]
fn end_strays(folder: &Path) {
    use std::os::unix::ffi::OsStrExt;

    use rustix::process::{Pid, Signal, kill_process};

    let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_bytes()].concat();
    let marked = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let environment = std::fs::read(entry.path().join("environ")).ok()?;
        environment.split(|&byte| byte == 0).any(|variable| variable == mark).then_some(pid)
    };
    // One may start another while they are being ended.
    const MAX_SWEEPS: usize = 100;
    for _ in 0..MAX_SWEEPS {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let strays: Vec<Pid> = entries.filter_map(marked).collect();
        if strays.is_empty() {
            return;
        }
        for pid in strays {
            let _ = kill_process(pid, Signal::KILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[cfg(not(target_os = "linux"))]
fn end_strays(_: &Path) {}
