//! Manages a process and all its descendants as one Windows job object.

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use crate::runner::sandbox::Restriction;

/// A process and its descendants. Dropping this value kills them all.
pub struct ProcessTree {
    leader: Box<dyn ChildWrapper>,
}

impl ProcessTree {
    pub fn spawn(
        command: Command,
        restriction: Option<Restriction>,
        _folder: &Path,
    ) -> io::Result<ProcessTree> {
        restriction.map_or(Ok(()), Restriction::apply)?;
        Ok(ProcessTree { leader: CommandWrap::from(command).wrap(JobObject).spawn()? })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    /// Returns the exit status of the first process, if it has ended.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.inner_mut().try_wait()
    }

    /// Always returns `None`, because on Windows processor time is measured only while a process
    /// runs.
    pub fn total_time(&self) -> Option<Duration> {
        None
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These calls fail only if all the processes have already ended.
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().wait();
    }
}
