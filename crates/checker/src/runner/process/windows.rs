//! A process and everything that it starts, as one job object.

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use crate::runner::sandbox::Restriction;

/// All of its processes are killed when it is dropped.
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

    /// The leader's status, if it has ended.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.inner_mut().try_wait()
    }

    /// Here processor time is measured only while a process runs.
    pub fn total_time(&self) -> Option<Duration> {
        None
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Either fails only if they have all ended already.
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().wait();
    }
}
