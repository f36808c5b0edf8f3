//! Running the copy that records, and reading its trace while that is written.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use super::build::Build;
use super::error::cannot_run;
use super::process::Halt;
use super::run_folder::RunFolder;
use crate::analysis::program::Judged;
use crate::analysis::trace::{Extent, Reader, Tracing, UsedCell, max_rows};
use nqueens_text::{Message, msg};

/// Holds the whole of N=8 in any usual form.
const MAX_LINES: usize = 300_000;
const MAX_TRACE_BYTES: u64 = 128 << 20;
/// So much of the trace is held as text at a time.
const PIECE_BYTES: u64 = 1 << 18;
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Far more than any window shows of the end of it.
const MAX_KEPT_OUTPUT: u64 = 4 << 20;
/// The file that a tracer writes, outside the working folder of its run.
pub const TRACE: &str = "nqueens-trace";

/// Traces the `copy` of a program at the N that it was judged for. `wants_more` is asked often, with
/// the lines so far and a way to get all that has been seen. An error says why there is no trace.
pub fn trace(
    copy: &Build,
    judged: &Judged,
    wants_more: impl FnMut(usize, &dyn Fn() -> Tracing) -> bool,
) -> Result<Tracing, Message> {
    let failed = |error: io::Error| cannot_run(&error);
    let (mut tracing, folder) = follow(copy, judged.n, wants_more).map_err(failed)?;
    if tracing.extent != Extent::Whole {
        return Ok(tracing);
    } else if tracing.trace.records.is_empty() {
        let cause = copy.folder.cause(&folder.errors()).unwrap_or_default();
        return Err(msg!("program.tracer-failed", cause = cause));
    } else if judged.agrees_with(&folder.answer().map_err(failed)?) {
        return Ok(tracing);
    }
    // What lies past an array differs between the two, but until then they ran alike.
    let overrun =
        UsedCell::first_overrun(&tracing.trace, judged.n).filter(|_| tracing.is_unchecked);
    let last = overrun.ok_or(msg!("program.copy-differs"))?.0.instant();
    tracing.trace.end_at(last);
    Ok(Tracing { extent: Extent::Cut, ..tracing })
}

pub fn follow(
    copy: &Build,
    n: usize,
    mut wants_more: impl FnMut(usize, &dyn Fn() -> Tracing) -> bool,
) -> io::Result<(Tracing, RunFolder<'_>)> {
    let mut run = RunFolder::new(copy, n)?;
    let trace_path = run.scratch.root().join(TRACE);
    let is_unchecked = copy.plan.source.language.is_some_and(|language| language.is_native());
    run.launch.set("NQUEENS_TRACE", &trace_path);
    run.launch.set("NQUEENS_SOURCE", &copy.folder.watched);
    run.launch.set("NQUEENS_ROWS", max_rows(n).to_string());
    run.launch.set("NQUEENS_LINES", MAX_LINES.to_string());
    if copy.plan.asking.entry.is_some() {
        run.launch.set("NQUEENS_DRIVEN", "1");
    }
    File::create(&trace_path)?;
    let mut file = File::open(&trace_path)?.take(MAX_TRACE_BYTES);
    let mut reader = Reader::default();
    // What could not be read is not shown.
    let output = || run.streams.output(MAX_KEPT_OUTPUT).unwrap_or_default();
    reader.feed(copy.folder.legend.as_bytes());
    let mut read_on = |reader: &mut Reader| loop {
        let mut bytes = Vec::with_capacity(PIECE_BYTES as usize);
        let read = (&mut file).take(PIECE_BYTES).read_to_end(&mut bytes);
        reader.feed(&bytes);
        if copy.stop().is_requested() {
            return false;
        }
        if (bytes.len() as u64) < PIECE_BYTES {
            return read.is_ok() && file.limit() > 0 && !reader.is_cut;
        }
    };
    let goes_on = || {
        let is_within_limits =
            read_on(&mut reader) && run.streams.output_length() <= MAX_KEPT_OUTPUT;
        let so_far = || Tracing {
            trace: reader.trace.clone(),
            output: output(),
            extent: Extent::SoFar,
            is_unchecked,
        };
        is_within_limits
            && !copy.stop().is_requested()
            && wants_more(reader.trace.records.len(), &so_far)
    };
    let ended = run.supervise(TIME_LIMIT, goes_on)?;
    let is_whole = read_on(&mut reader) && matches!(ended.halt, Halt::Exited(_));
    let extent = if is_whole { Extent::Whole } else { Extent::Cut };
    let tracing = Tracing { trace: reader.finish(), output: output(), extent, is_unchecked };
    Ok((tracing, run))
}
