//! Manages a process and all its descendants as one Unix session.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use wait4::Wait4;

use crate::runner::sandbox::Restriction;

/// No single file grows past this size, even between two measurements of the folder.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// Outside a sandbox a process can leave its session. Such a process is found by this environment
/// variable, whose value is the folder of the run.
const MARKER_VARIABLE: &str = "NQUEENS_RUN";

/// A process and its descendants. Dropping this value kills them all.
pub struct ProcessTree {
    leader: Child,
    /// The exit status of the first process (the session leader) and the processor time of the run.
    /// This is `None` until that process has ended.
    end: Option<(ExitStatus, Duration)>,
    mark: Option<PathBuf>,
}

impl ProcessTree {
    pub fn spawn(
        mut command: Command,
        mut restriction: Option<Restriction>,
        folder: &Path,
    ) -> io::Result<ProcessTree> {
        let mut mark = None;
        if restriction.is_none() {
            command.env(MARKER_VARIABLE, folder);
            mark = Some(folder.to_owned());
        }
        let prepare = move || {
            // A separate session also keeps the process away from the user's terminal.
            process::setsid()?;
            lower_resource_limit(Resource::Fsize, MAX_FILE_BYTES)?;
            lower_resource_limit(Resource::Core, 0)?;
            restriction.take().map_or(Ok(()), Restriction::apply)
        };
        // SAFETY: `prepare` runs between `fork` and `exec`. It makes system calls with data that
        // was made before the fork, and takes no lock.
        #[expect(unsafe_code, reason = "a process can restrict only itself")]
        unsafe {
            command.pre_exec(prepare)
        };
        Ok(ProcessTree { leader: command.spawn()?, end: None, mark })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    /// Returns the exit status of the first process, if it has ended.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let leader = WaitId::Pid(Pid::from_child(&self.leader));
        if self.end.is_none() && process::waitid(leader, options)?.is_some() {
            self.kill_and_reap()?;
        }
        Ok(self.end.map(|(status, _)| status))
    }

    /// Returns the processor time of the whole run, once the run has ended.
    pub fn total_time(&self) -> Option<Duration> {
        self.end.map(|(_, time)| time)
    }

    /// Kills the process group and then reaps its leader. In that order, no other process can have
    /// reused the group's id.
    fn kill_and_reap(&mut self) -> io::Result<()> {
        // This fails only if all the processes have already ended.
        let _ = process::kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let ended = self.leader.wait4()?;
        self.end = Some((ended.status, ended.rusage.utime + ended.rusage.stime));
        Ok(())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if self.end.is_none() {
            let _ = self.kill_and_reap();
        }
        if let Some(folder) = &self.mark {
            kill_escaped_processes(folder);
        }
    }
}

fn lower_resource_limit(resource: Resource, limit: u64) -> io::Result<()> {
    let limit =
        Some(process::getrlimit(resource).maximum.map_or(limit, |maximum| maximum.min(limit)));
    Ok(process::setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Kills the processes that have left the session, as a daemon does. They are recognized by
/// `MARKER_VARIABLE` in their environment, which is read from `/proc` and so only on Linux.
fn kill_escaped_processes(folder: &Path) {
    use std::os::unix::ffi::OsStrExt;

    // A process may start another process while the sweep is running, so the sweep is repeated.
    const MAX_SWEEPS: usize = 100;

    let mark = [MARKER_VARIABLE.as_bytes(), b"=", folder.as_os_str().as_bytes()].concat();
    let marked = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let environment = std::fs::read(entry.path().join("environ")).ok()?;
        environment.split(|&byte| byte == 0).any(|variable| variable == mark).then_some(pid)
    };
    for _ in 0..MAX_SWEEPS {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let strays: Vec<Pid> = entries.filter_map(marked).collect();
        if strays.is_empty() {
            return;
        }
        for pid in strays {
            let _ = process::kill_process(pid, Signal::KILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
