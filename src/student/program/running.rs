//! One run of a program at one N, and the grade of an output.

use std::io;
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::time::Duration;

use super::build::Build;
use super::cause;
use super::error::cannot_run;
use super::process::{self, Ending};
use crate::engine::count::{self, Meter};
use crate::engine::{Algorithm, Search};
use crate::student::check::{Checked, Expect, LARGEST_COUNTED};
use crate::text::{Message, decode, msg};

pub struct Ran {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    /// The cause, if it crashed.
    pub crash: Option<String>,
}

impl Build {
    pub(super) fn run(&self, n: usize, time_limit: Duration) -> Result<Ran, Message> {
        let run = || -> io::Result<Ran> {
            let (command, folder) = self.prepare(&self.run, n)?;
            let goes_on = || !self.stop.is_requested();
            let (ending, time) =
                process::supervise(command, folder.path(), &format!("{n}\n"), time_limit, goes_on)?;
            let (mut output, mut crash) = (String::new(), None);
            if let Ending::Exited(status) = ending {
                output = decode(&std::fs::read(folder.path().join(process::OUTPUT))?);
                crash = crash_of(status, self.cause(folder.path()));
            }
            Ok(Ran { ending, time, output, crash })
        };
        match run() {
            Ok(Ran { ending: Ending::Stopped, .. }) => Err(msg!("program.interrupted")),
            Ok(ran) => Ok(ran),
            // An executable that cannot be started is itself at fault.
            Err(error) if self.source.language.is_none() => {
                let crash = Some(error.to_string());
                Ok(Ran {
                    ending: Ending::Exited(ExitStatus::default()),
                    time: Duration::ZERO,
                    output: String::new(),
                    crash,
                })
            }
            Err(error) => Err(cannot_run(&error)),
        }
    }
}

/// A status alone is no crash: `void main` ends with any, and `exit("No solution")` with 1. A signal
/// is, and so is a status with an error's name.
fn crash_of(status: ExitStatus, complaint: Option<String>) -> Option<String> {
    // Windows reports a fault as a status with its top bit set.
    if status.code().is_none_or(|code| code < 0) {
        return Some(complaint.unwrap_or_else(|| status.to_string()));
    }
    complaint.filter(|line| !status.success() && cause::names_an_error(line))
}

pub fn check_output(output: &str, n: usize, expect: Option<Expect>) -> Result<Checked, Message> {
    // A class's programs all ask for the same few totals.
    static TOTALS: [OnceLock<u64>; LARGEST_COUNTED + 1] =
        [const { OnceLock::new() }; LARGEST_COUNTED + 1];
    let search = Search::new(n, Algorithm::default());
    let count = || count::solutions(&search, &Meter::default()) as u64;
    Checked::new(
        output,
        &search,
        None,
        expect,
        TOTALS.get(n).map(|total| *total.get_or_init(count)),
    )
}
