//! Runs the copy of a program that has tracing calls added, and reads its trace while the trace is
//! being written.

use std::io::{self, Read};
use std::time::Duration;

use super::build::BuiltProgram;
use super::error::cannot_run_message;
use super::process::{ExitReason, IS_IN_BROWSER};
use super::run_folder::RunFolder;
use crate::analysis::program::JudgedRun;
use crate::analysis::trace::{AccessedElement, Reader, TraceExtent, TracedRun, max_traced_rows};
use nqueens_text::{Message, msg};

/// The most executed lines to trace. This is enough for the whole search for N=8 in any usual style
/// of program.
const MAX_LINES: usize = 300_000;
const MAX_TRACE_BYTES: u64 = 128 << 20;
/// The trace file is read in chunks of this size.
const CHUNK_BYTES: u64 = 1 << 18;
/// The limit on the output that is kept with a trace. It is far more than the output pane can show.
const MAX_KEPT_OUTPUT: u64 = 4 << 20;
/// The name of the trace file, which is written outside the run's working folder.
pub const TRACE_FILE_NAME: &str = "nqueens-trace";

#[derive(Clone, Copy)]
pub struct TraceLimits {
    /// The run is stopped soon after this many lines.
    pub lines: usize,
    /// The limit on processor time.
    pub time: Duration,
}

impl TraceLimits {
    pub const WHOLE_RUN: TraceLimits =
        TraceLimits { lines: usize::MAX, time: Duration::from_secs(120) };
}

/// Runs `copy`, the build of a program with tracing calls added, at the N that was judged.
/// `wants_more` decides whether to continue. It is called often, with the number of lines so far
/// and a function that returns the trace so far. An error says why there is no trace.
pub fn trace_judged_run(
    copy: &BuiltProgram,
    judged: &JudgedRun,
    limits: TraceLimits,
    wants_more: impl FnMut(usize, &dyn Fn() -> TracedRun) -> bool,
) -> Result<TracedRun, Message> {
    let failed = |error: io::Error| cannot_run_message(&error);
    let (mut tracing, folder) =
        run_and_read_trace(copy, judged.n, limits, wants_more).map_err(failed)?;
    if tracing.extent != TraceExtent::Complete {
        return Ok(tracing);
    }
    if tracing.trace.records.is_empty() {
        let cause = copy.folder.cause_of_error(&folder.stderr_text()).unwrap_or_default();
        return Err(msg!("program.tracer-failed", cause = cause));
    }
    if judged.has_same_answer_as(&folder.read_answer().map_err(failed)?) {
        return Ok(tracing);
    }
    // The traced copy gave a different answer from the program. In C and C++ an index out of bounds
    // can cause that, because the memory past the end of an array differs between the two builds.
    // They ran alike until the first such index, so the trace is kept up to there.
    let overrun = if tracing.lacks_bounds_checks {
        AccessedElement::first_out_of_bounds(&tracing.trace, judged.n)
    } else {
        None
    };
    let (element, _) = overrun.ok_or(msg!("program.copy-differs"))?;
    let last = element.instant();
    tracing.trace.truncate_after(last);
    Ok(TracedRun { extent: TraceExtent::Truncated, ..tracing })
}

/// Runs the traced copy of a program and reads its trace, without comparing its answer with the
/// original program's.
pub fn run_and_read_trace(
    copy: &BuiltProgram,
    n: usize,
    limits: TraceLimits,
    mut wants_more: impl FnMut(usize, &dyn Fn() -> TracedRun) -> bool,
) -> io::Result<(TracedRun, RunFolder<'_>)> {
    let mut run = RunFolder::new(copy, n)?;
    let trace_path = run.scratch.root().join(TRACE_FILE_NAME);
    let is_unchecked =
        copy.plan.source.language.is_some_and(|language| language.compiles_to_machine_code());
    run.launch.set_env_variable("NQUEENS_TRACE", &trace_path);
    run.launch.set_env_variable("NQUEENS_SOURCE", &copy.folder.search_file_name);
    run.launch.set_env_variable("NQUEENS_ROWS", max_traced_rows(n).to_string());
    // A browser cannot follow a run while it lasts, so there the tracer has to stop by itself.
    let last_line = if IS_IN_BROWSER { limits.lines.min(MAX_LINES) } else { MAX_LINES };
    run.launch.set_env_variable("NQUEENS_LINES", last_line.to_string());
    if copy.plan.input.entry.is_some() {
        run.launch.set_env_variable("NQUEENS_DRIVEN", "1");
    }
    let mut file = run.scratch.create_live_file(&trace_path)?.take(MAX_TRACE_BYTES);
    let mut reader = Reader::default();
    // Output that cannot be read is treated as empty.
    let output = || run.streams.output(MAX_KEPT_OUTPUT).unwrap_or_default();
    reader.feed(copy.folder.trace_header.as_bytes());
    let mut read_new_lines = |reader: &mut Reader| loop {
        let mut bytes = Vec::with_capacity(CHUNK_BYTES as usize);
        let read = (&mut file).take(CHUNK_BYTES).read_to_end(&mut bytes);
        reader.feed(&bytes);
        if copy.stop_token().is_requested() {
            return false;
        }
        if (bytes.len() as u64) < CHUNK_BYTES {
            return read.is_ok() && file.limit() > 0 && !reader.is_truncated;
        }
    };
    let should_continue = || {
        let is_within_limits =
            read_new_lines(&mut reader) && run.streams.output_length() <= MAX_KEPT_OUTPUT;
        let so_far = || TracedRun {
            trace: reader.trace.clone(),
            output: output(),
            extent: TraceExtent::InProgress,
            lacks_bounds_checks: is_unchecked,
        };
        is_within_limits
            && !copy.stop_token().is_requested()
            && wants_more(reader.trace.records.len(), &so_far)
            && reader.trace.records.len() < limits.lines
    };
    let ended = run.supervise(limits.time, should_continue)?;
    let is_whole = read_new_lines(&mut reader) && matches!(ended.reason, ExitReason::Exited(_));
    let extent = if is_whole { TraceExtent::Complete } else { TraceExtent::Truncated };
    let tracing = TracedRun {
        trace: reader.finish(),
        output: output(),
        extent,
        lacks_bounds_checks: is_unchecked,
    };
    Ok((tracing, run))
}
