//! Running a program under its tracer, and reading the trace while it is written.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use super::build::Build;
use super::error::cannot_run;
use super::folder::TRACE;
use super::process::{self, Halt, INPUT, OUTPUT};
use crate::student::trace::{Extent, Reader, Tracing};
use crate::text::{Message, msg};

/// Holds the whole of N=8 in any usual form.
const MAX_LINES: usize = 300_000;
const MAX_TRACE_BYTES: u64 = 128 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Far more than any window shows of the end of it.
const MAX_KEPT_OUTPUT: u64 = 4 << 20;
/// The program's output where its tracer has an output of its own.
const PROGRAM_OUTPUT: &str = "nqueens-program-output";

/// Traces the program at one N. `wants_more` is asked often, with the lines so far and a way
/// to get all that has been seen. An error says why there is no trace.
pub fn trace(
    build: &Build,
    n: usize,
    wants_more: impl FnMut(usize, &dyn Fn() -> Tracing) -> bool,
) -> Result<Tracing, Message> {
    let words = build.commands.trace.as_ref().map_err(Message::clone)?;
    let (tracing, cause) =
        follow(build, words, n, wants_more).map_err(|error| cannot_run(&error))?;
    if tracing.trace.records.is_empty() && tracing.extent == Extent::Whole {
        return Err(msg!("program.tracer-failed", cause = cause.unwrap_or_default()));
    }
    Ok(tracing)
}

fn follow(
    build: &Build,
    words: &[OsString],
    n: usize,
    mut wants_more: impl FnMut(usize, &dyn Fn() -> Tracing) -> bool,
) -> io::Result<(Tracing, Option<String>)> {
    let (mut command, folder) = build.folder.prepare(words, n)?;
    let folder = folder.path();
    command.env("NQUEENS_N", n.to_string()).envs([
        ("NQUEENS_SOURCE", &build.folder.copy[..]),
        ("NQUEENS_TRACE", TRACE),
        ("NQUEENS_INPUT", INPUT),
        ("NQUEENS_OUTPUT", PROGRAM_OUTPUT),
    ]);
    File::create(folder.join(TRACE))?;
    let (mut file, mut reader) =
        (File::open(folder.join(TRACE))?.take(MAX_TRACE_BYTES), Reader::default());
    let mut read_on = |reader: &mut Reader| {
        let mut bytes = Vec::new();
        let is_read = file.read_to_end(&mut bytes).is_ok();
        reader.feed(&bytes);
        is_read && file.limit() > 0 && reader.trace.records.len() < MAX_LINES
    };
    let goes_on = || {
        let is_within_limits =
            read_on(&mut reader) && process::written(folder, PROGRAM_OUTPUT) <= MAX_KEPT_OUTPUT;
        let so_far = || Tracing {
            trace: reader.trace.clone(),
            output: output(folder),
            extent: Extent::SoFar,
        };
        is_within_limits
            && !build.stop().is_requested()
            && wants_more(reader.trace.records.len(), &so_far)
    };
    let (halt, _) = process::supervise(command, folder, &format!("{n}\n"), TIME_LIMIT, goes_on)?;
    let is_whole = read_on(&mut reader) && matches!(halt, Halt::Exited(_));
    let extent = if is_whole { Extent::Whole } else { Extent::Cut };
    Ok((
        Tracing { trace: reader.trace, output: output(folder), extent },
        build.folder.cause(folder),
    ))
}

fn output(folder: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Ok(file) =
        File::open(folder.join(PROGRAM_OUTPUT)).or_else(|_| File::open(folder.join(OUTPUT)))
    {
        // What could not be read is not shown.
        let _ = file.take(MAX_KEPT_OUTPUT).read_to_end(&mut bytes);
    }
    bytes
}
