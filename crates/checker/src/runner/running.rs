//! Runs and judges a program that has been built.

use std::io;
use std::time::Duration;

use super::build::BuiltProgram;
use super::error::cannot_run_message;
use super::process::{self, ExitReason, ExitStatus};
use super::run_folder::RunFolder;
use super::sandbox::Sandbox;
use super::{cause, denial};
use crate::analysis::check::ExpectedAnswer;
use crate::analysis::program::{Judge, JudgedRun, Language, RunAtSize, RunResult, Termination};
use nqueens_text::{Message, msg};

/// Runs the program at `n` and judges the run. An error means that the program could not be
/// started, or that the user has stopped it.
pub fn judge(
    build: &BuiltProgram,
    n: usize,
    expect: Option<ExpectedAnswer>,
    time_limit: Duration,
) -> Result<JudgedRun, Message> {
    judge_with_runner(build, n, expect, &|n| run(build, n, time_limit))
}

pub fn judge_with_runner(
    build: &BuiltProgram,
    n: usize,
    expect: Option<ExpectedAnswer>,
    run_at: RunAtSize,
) -> Result<JudgedRun, Message> {
    let sizes = &build.plan.input.sizes;
    let doubt = build.input_method.doubt.as_ref();
    Judge { sizes, doubt, run_at, expect }.judge(n)
}

pub fn run(build: &BuiltProgram, n: usize, time_limit: Duration) -> Result<RunResult, Message> {
    run_with_env_and_stop_check(build, n, time_limit, &[], &|_| false)
}

/// Runs the program with extra environment `variables`, and stops it when `is_endless` returns
/// true. That function receives the number of bytes printed so far.
pub fn run_with_env_and_stop_check(
    build: &BuiltProgram,
    n: usize,
    time_limit: Duration,
    variables: &[(&'static str, String)],
    is_endless: &dyn Fn(u64) -> bool,
) -> Result<RunResult, Message> {
    let mut folder = RunFolder::new(build, n).map_err(|error| cannot_run_message(&error))?;
    for (name, value) in variables {
        folder.launch.set_env_variable(name, value);
    }
    match run_in_folder(build, &folder, time_limit, is_endless) {
        Ok(ran) => ran.ok_or(msg!("program.interrupted")),
        // If the user gave an executable and it cannot be started, that counts as a failure of the
        // program rather than of the checker.
        Err(error) if build.plan.source.language.is_none() => Ok(RunResult {
            obstacle: denial::find_in_output(&error.to_string(), build.folder.sandbox),
            crash: Some(error.to_string()),
            ..RunResult::from_output(String::new())
        }),
        Err(error) => Err(cannot_run_message(&error)),
    }
}

/// Runs the program in a prepared folder. Returns `None` if a stop was requested.
fn run_in_folder(
    build: &BuiltProgram,
    folder: &RunFolder,
    time_limit: Duration,
    is_endless: &dyn Fn(u64) -> bool,
) -> io::Result<Option<RunResult>> {
    let should_continue =
        || !build.stop_token().is_requested() && !is_endless(folder.streams.output_length());
    let ended = folder.supervise(time_limit, should_continue)?;
    let got_n = build.plan.input.may_have_received_n(folder.streams.has_read_input());
    let mut ran =
        RunResult { received_n: got_n, time: ended.time, ..RunResult::from_output(String::new()) };
    match ended.reason {
        ExitReason::Exited(status) => {
            let errors = folder.stderr_text();
            let cause = build.folder.cause_of_error(&errors);
            ran.output = folder.read_answer()?;
            ran.crash = crash_cause(status, cause);
            ran.obstacle = find_blocking_restriction(build, &ran, &errors);
        }
        ExitReason::OutOfTime => ran.ending = Termination::OutOfTime(time_limit),
        ExitReason::Stalled(limit) => ran.ending = Termination::Stalled(limit),
        ExitReason::TooMuchOutput => {
            ran.ending = Termination::TooMuchOutput(process::MAX_OUTPUT_BYTES)
        }
        ExitReason::OutOfMemory => ran.ending = Termination::OutOfMemory(process::MAX_MEMORY_BYTES),
        ExitReason::OutOfDisk => ran.ending = Termination::OutOfDisk(process::MAX_DISK_BYTES),
        ExitReason::TooManyProcesses => {
            ran.ending = Termination::TooManyProcesses(process::MAX_PROCESSES)
        }
        ExitReason::Stopped if build.stop_token().is_requested() => return Ok(None),
        ExitReason::Stopped => ran.ending = Termination::InfiniteLoop,
    }
    Ok(Some(ran))
}

/// Returns the cause if the run crashed. A signal is a crash, and so is a failing exit status with
/// an error's name on standard error. A failing status alone is not: `void main` can end with any
/// status, and `exit("No solution")` ends with 1.
fn crash_cause(status: ExitStatus, error_line: Option<String>) -> Option<String> {
    // Windows reports a crash as an exit status with its top bit set.
    if status.code().is_none_or(|code| code < 0) {
        return Some(error_line.unwrap_or_else(|| describe_crash_status(status)));
    }
    if status.success() {
        return None;
    }
    error_line.filter(|line| cause::mentions_error(line))
}

/// Names the common signals as a shell does, which is how a student would search for them.
fn describe_crash_status(status: ExitStatus) -> String {
    const NAMES: [(&str, &str); 3] =
        [("SIGSEGV", "segmentation fault"), ("SIGFPE", "arithmetic error"), ("SIGABRT", "aborted")];
    let text = status.to_string();
    match NAMES.iter().find(|(signal, _)| text.contains(signal)) {
        Some((signal, name)) => format!("{name} ({signal})"),
        None => text,
    }
}

/// Looks for a restriction of the sandbox or the machine that may explain a failure of this run.
fn find_blocking_restriction(
    build: &BuiltProgram,
    ran: &RunResult,
    errors: &str,
) -> Option<Message> {
    let sandbox = build.folder.sandbox;
    let texts = [ran.crash.as_deref().unwrap_or_default(), errors, &ran.output];
    if let Some(denial) = texts.iter().find_map(|text| denial::find_in_output(text, sandbox)) {
        return Some(denial);
    }
    // C and C++ raise no error when a file cannot be opened, and other languages may have caught
    // the error.
    let compiles_to_machine_code =
        build.plan.source.language.is_some_and(Language::compiles_to_machine_code);
    let is_silent = ran.crash.is_none() && ran.output.trim().is_empty();
    if sandbox == Sandbox::On && (compiles_to_machine_code || is_silent) {
        return build.plan.blocked_path.clone();
    }
    None
}
