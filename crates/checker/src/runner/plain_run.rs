//! Traces any program, without giving it a board size and without judging its output.

use std::sync::Arc;

use nqueens_text::command::quote_file_name;
use nqueens_text::{Message, msg};

use super::build::BuiltProgram;
use super::error::{BuildError, cannot_run_message};
use super::plan::{BuildPlan, BuildPurpose};
use super::process::StopToken;
use super::sandbox::Sandbox;
use super::tracing::{self, TRACE_FILE_NAME, TraceLimits};
use super::{denial, toolchain_check};
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::program::Source;
use crate::analysis::trace::{TraceExtent, TracedRun};

/// The tracers take their limit on a grid's rows from a board size. This size allows 32 rows.
const SIZE_FOR_GRIDS: usize = 15;

#[derive(Clone)]
pub struct PlainRunOptions {
    /// The program's standard input, in the notation of `--input`.
    pub input: Option<String>,
    pub sandbox: Sandbox,
}

pub struct PlainRun {
    copy: BuiltProgram,
    input: Option<String>,
}

impl PlainRun {
    pub fn build(
        source: Source,
        options: &PlainRunOptions,
        stop: &StopToken,
    ) -> Result<PlainRun, BuildError> {
        if source.language.is_none() {
            return Err(BuildError::Setup(msg!("tracing.executable")));
        }
        let PlainRunOptions { input, sandbox } = options.clone();
        let text = input.clone().unwrap_or_default();
        let planned = stop.run_unless_stopped(move || BuildPlan::without_n(source, &text, sandbox));
        let plan = Arc::new(planned.ok_or_else(BuildError::interrupted)?);
        let failure = match BuiltProgram::new(plan.clone(), BuildPurpose::Tracing, stop) {
            Ok(copy) => return Ok(PlainRun { copy, input }),
            Err(BuildError::Compile(cause)) => cause,
            Err(error) => return Err(error),
        };
        // The fault may be in the toolchain, in the program, or in the code that was added to it.
        toolchain_check::check(&plan.source, sandbox, stop).map_err(BuildError::Setup)?;
        BuiltProgram::new(plan, BuildPurpose::Judging, stop)?;
        Err(BuildError::Setup(msg!("tracing.copy-unbuilt", cause = failure)))
    }

    /// Returns the file that is traced, with the arguments that make `nqueens run` open it again.
    pub fn source(&self) -> Source {
        let plan = &self.copy.plan;
        let mut arguments = quote_file_name(&plan.source.name());
        if let Some(input) = &self.input {
            arguments += &format!(" --input {}", quote_file_name(input));
        }
        Source { run_arguments: Some(arguments), ..plan.source_containing_search().clone() }
    }

    /// Returns a warning if the program seems to read input but was given none.
    pub fn missing_input_warning(&self) -> Option<Message> {
        let reads = &self.copy.plan.input.reads;
        let reads_values = reads.once + reads.in_loops > 0 || reads.reads_all;
        if reads_values && self.input.is_none() { Some(msg!("tracing.needs-input")) } else { None }
    }

    /// Runs the program. `on_progress` is called often, with the number of lines traced so far and
    /// a function that returns the trace so far.
    pub fn trace(
        &self,
        mut on_progress: impl FnMut(usize, &dyn Fn() -> TracedRun),
    ) -> Result<TraceAnalysis, Message> {
        let wants_more = |lines, so_far: &dyn Fn() -> TracedRun| {
            on_progress(lines, so_far);
            true
        };
        let (tracing, folder) = tracing::run_and_read_trace(
            &self.copy,
            SIZE_FOR_GRIDS,
            TraceLimits::WHOLE_RUN,
            wants_more,
        )
        .map_err(|error| cannot_run_message(&error))?;
        if self.copy.stop_token().is_requested() {
            return Err(msg!("program.interrupted"));
        }
        let error = tracing.trace.error.as_ref().map_or("", |(_, text)| text);
        if let Some(denial) = denial::find_in_output(error, self.copy.folder.sandbox) {
            return Err(denial);
        }
        if tracing.trace.records.is_empty() && tracing.extent == TraceExtent::Complete {
            let cause = self.copy.folder.cause_of_error(&folder.stderr_text()).unwrap_or_default();
            return Err(msg!("tracing.failed", cause = cause));
        }
        Ok(TraceAnalysis::without_board(tracing))
    }

    /// Runs the program and returns the text of its trace and its output, so that they can be stored.
    pub fn record(&self) -> std::io::Result<(String, Vec<u8>)> {
        let (tracing, folder) = tracing::run_and_read_trace(
            &self.copy,
            SIZE_FOR_GRIDS,
            TraceLimits::WHOLE_RUN,
            |_, _| true,
        )?;
        let text = std::fs::read_to_string(folder.scratch.root().join(TRACE_FILE_NAME))?;
        // A thread's name differs from run to run.
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("thread"));
        Ok((self.copy.folder.trace_header.clone() + &lines.collect::<String>(), tracing.output))
    }
}
