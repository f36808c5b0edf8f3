//! Runs a program for a screen that shows the results as they come.

use std::sync::Arc;

use super::diagnosis::{Diagnosis, Outcome};
use super::error::BuildError;
use super::pipeline::{
    Cancellation, DiagnosisEvent, DiagnosisPurpose, Listener, UpdatePacer, diagnose,
};
use super::plain_run::{PlainRun, PlainRunOptions};
use super::process::StopToken;
use super::run_options::RunOptions;
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::program::Source;
use crate::analysis::run_update::RunUpdate;

/// Says how a program is run for the screen.
#[derive(Clone)]
pub enum RunKind {
    /// The program is judged and traced as an N-Queens program.
    Queens(RunOptions),
    /// The program is only traced.
    Plain(PlainRunOptions),
}

pub fn run_for_screen(
    source: Source,
    kind: &RunKind,
    cancellation: &Cancellation,
    listener: Listener,
) -> Result<(), BuildError> {
    match kind {
        RunKind::Queens(options) => judge_and_trace(source, options, cancellation, listener),
        RunKind::Plain(options) => trace_only(source, options, &cancellation.everything, listener),
    }
}

fn judge_and_trace(
    source: Source,
    options: &RunOptions,
    cancellation: &Cancellation,
    listener: Listener,
) -> Result<(), BuildError> {
    match diagnose(source, options, &DiagnosisPurpose::Screen, cancellation, listener) {
        Ok(Diagnosis { outcome: Outcome::CompileError(cause), .. }) => {
            Err(BuildError::Compile(cause))
        }
        Ok(_) => Ok(()),
        Err(why) => Err(BuildError::Setup(why)),
    }
}

fn trace_only(
    source: Source,
    options: &PlainRunOptions,
    stop: &StopToken,
    listener: Listener,
) -> Result<(), BuildError> {
    let send = |update| listener(DiagnosisEvent::Update(update));
    let run = PlainRun::build(source, options, stop)?;
    send(RunUpdate::Started(run.source()));
    if let Some(warning) = run.missing_input_warning() {
        send(RunUpdate::Warning(warning));
    }
    let mut pacer = UpdatePacer::new();
    let findings = run.trace(|lines, trace_so_far| {
        pacer.run_if_due(lines, || {
            send(RunUpdate::TraceAnalyzed(Ok(Arc::new(TraceAnalysis::without_board(
                trace_so_far(),
            )))))
        })
    });
    send(RunUpdate::TraceAnalyzed(findings.map(Arc::new)));
    Ok(())
}
