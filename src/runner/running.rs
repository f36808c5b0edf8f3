//! Running a program that is built.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use super::build::Build;
use super::cause;
use super::error::cannot_run;
use super::process::{self, Halt, MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES, Supervised};
use super::run_folder::RunFolder;
use crate::student::check::Expect;
use crate::student::program::{Ending, Judge, Judged, Ran, RunAt};
use crate::text::{Message, msg};

/// An error means that the program could not be started, or that the user has stopped it.
pub fn judge(
    build: &Build,
    n: usize,
    expect: Option<Expect>,
    time_limit: Duration,
) -> Result<Judged, Message> {
    judge_by(build, n, expect, &|n| run(build, n, time_limit))
}

pub fn judge_by(
    build: &Build,
    n: usize,
    expect: Option<Expect>,
    run_at: RunAt,
) -> Result<Judged, Message> {
    let (sizes, doubt) = (&build.plan.asking.sizes, build.way.doubt.as_ref());
    Judge { sizes, doubt, run_at, expect }.judge(n)
}

pub fn run(build: &Build, n: usize, time_limit: Duration) -> Result<Ran, Message> {
    run_with(build, n, time_limit, &[], &|_| false)
}

/// With more `variables` in its environment, and only until it is known that it `is_endless`. That is
/// told how many bytes it has printed.
pub fn run_with(
    build: &Build,
    n: usize,
    time_limit: Duration,
    variables: &[(&str, String)],
    is_endless: &dyn Fn(u64) -> bool,
) -> Result<Ran, Message> {
    match attempt(build, n, time_limit, variables, is_endless) {
        Ok(ran) => ran.ok_or(msg!("program.interrupted")),
        // An executable that cannot be started is itself at fault.
        Err(error) if build.plan.source.language.is_none() => {
            Ok(Ran { crash: Some(error.to_string()), ..Ran::printing(String::new()) })
        }
        Err(error) => Err(cannot_run(&error)),
    }
}

/// `None` if it was stopped.
fn attempt(
    build: &Build,
    n: usize,
    time_limit: Duration,
    variables: &[(&str, String)],
    is_endless: &dyn Fn(u64) -> bool,
) -> io::Result<Option<Ran>> {
    let (folder, mut command) = RunFolder::new(build, n)?;
    command.envs(variables.iter().cloned());
    let printed = || process::written(folder.path(), process::OUTPUT);
    let goes_on = || !build.stop().is_requested() && !is_endless(printed());
    let Supervised { halt, time, has_read } =
        process::supervise(command, folder.path(), &folder.input, time_limit, goes_on)?;
    let got_n = build.plan.asking.got_n(has_read);
    let mut ran = Ran { got_n, time, ..Ran::printing(String::new()) };
    match halt {
        Halt::Exited(status) => {
            ran.output = folder.answer()?;
            ran.crash = crash_of(status, build.folder.cause(folder.path()));
        }
        Halt::OutOfTime => ran.ending = Ending::OutOfTime(time_limit),
        Halt::Flooded => ran.ending = Ending::Flooded(MAX_OUTPUT_BYTES),
        Halt::OutOfMemory => ran.ending = Ending::OutOfMemory(MAX_MEMORY_BYTES),
        Halt::Stopped if build.stop().is_requested() => return Ok(None),
        Halt::Stopped => ran.ending = Ending::Endless,
    }
    Ok(Some(ran))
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
