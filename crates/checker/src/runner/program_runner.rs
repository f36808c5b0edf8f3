//! A program that is built twice: unchanged for its verdict, and as a copy that records its run.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use nqueens_text::command::quote_file_name;
use nqueens_text::{Message, msg};

use super::build::BuiltProgram;
use super::error::BuildError;
use super::plan::{BuildPlan, BuildPurpose};
use super::probing::build_and_detect_io;
use super::process::{IS_IN_BROWSER, StopToken};
use super::run_options::RunOptions;
use super::tracing::TraceLimits;
use super::{running, toolchain_check, tracing};
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::help::{SMALL_BOARDS, is_correct_search, is_stuck_in_loop};
use crate::analysis::program::{JudgedRun, Language, RunResult, Source, Termination, Verdict};
use crate::analysis::trace::{TraceExtent, TracedRun};
use crate::analysis::witness;

/// A run that lasts longer than this is traced, to see whether it is in an infinite loop.
const DELAY_BEFORE_LOOP_CHECK: Duration = Duration::from_secs(1);
const LINES_FOR_LOOP_CHECK: usize = 20_000;
/// This many traced lines usually show whether a search is correct.
const LINES_FOR_FIRST_LOOK: usize = 10_000;
/// The search on a larger board than this does not fit in a trace.
const LARGEST_WHOLE_TRACE: usize = 8;
/// The processor time for tracing the start of a run. A mark can depend on that trace, so a busy
/// machine must not cut it short.
const SHORT_TRACE_TIME_LIMIT: Duration = Duration::from_secs(10);
/// A loop in which no variable changes may be waiting for a clock, a random number or another
/// thread. A program that uses one of these names is never reported as having an infinite loop.
#[rustfmt::skip]
const SOURCES_OF_HIDDEN_CHANGE: [&str; 11] = [
    "clock", "time", "now", "nanoTime", "currentTimeMillis", "Date", "rand", "random", "Random",
    "Thread", "thread",
];

pub struct ProgramRunner {
    pub build: BuiltProgram,
    pub options: RunOptions,
    /// The build of the copy that records its run, on another thread. This is `None` if that copy
    /// is built only when it is first needed.
    background_build: Option<BackgroundBuild>,
    copy: OnceLock<Result<BuiltProgram, Message>>,
    /// Whether a trace has failed to show that a wrong answer was only misread. The program's other
    /// wrong answers are then not traced, because that is slow.
    is_wrong_answer_upheld: AtomicBool,
}

/// A build of the recording copy that runs on another thread. Dropping it stops the compiler.
struct BackgroundBuild {
    thread: Mutex<Option<JoinHandle<Result<BuiltProgram, BuildError>>>>,
    stop: StopToken,
}

impl BackgroundBuild {
    fn start(plan: Arc<BuildPlan>, stop: &StopToken) -> BackgroundBuild {
        let stop = stop.child();
        let thread_stop = stop.clone();
        let thread = std::thread::spawn(move || build_for_tracing(plan, &thread_stop));
        BackgroundBuild { thread: Mutex::new(Some(thread)), stop }
    }

    /// Waits for the build. Only the first call gets its result.
    fn wait(&self) -> Option<Result<BuiltProgram, BuildError>> {
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for BackgroundBuild {
    fn drop(&mut self) {
        self.stop.request();
        self.wait();
    }
}

impl ProgramRunner {
    /// Returns as soon as the unchanged program is built. The recording copy is built meanwhile.
    pub fn new(
        source: Source,
        options: RunOptions,
        stop: &StopToken,
    ) -> Result<ProgramRunner, BuildError> {
        let plan = create_build_plan(source, &options, stop)?.map_err(BuildError::Setup)?;
        let builds_in_background = plan.source.language.is_some() && !IS_IN_BROWSER;
        let background_build = if builds_in_background {
            Some(BackgroundBuild::start(plan.clone(), stop))
        } else {
            None
        };
        let built = build_and_detect_io(plan.clone(), stop);
        // Checking the toolchain takes time and a user is waiting, so it is checked only if the
        // build has failed.
        if built.is_err() && !stop.is_requested() {
            toolchain_check::check(&plan.source, options.sandbox, stop)
                .map_err(BuildError::Setup)?;
        }
        Ok(ProgramRunner {
            build: built?,
            options,
            background_build,
            copy: OnceLock::new(),
            is_wrong_answer_upheld: AtomicBool::new(false),
        })
    }

    /// Builds a student's program for grading. The copy that records its run is built only if it is
    /// needed. If `--input` names a function that the program lacks, that counts as the student's
    /// compile error.
    pub fn for_grading(
        source: Source,
        options: RunOptions,
        stop: &StopToken,
    ) -> Result<ProgramRunner, BuildError> {
        toolchain_check::check(&source, options.sandbox, stop).map_err(BuildError::Setup)?;
        let plan = create_build_plan(source, &options, stop)?.map_err(BuildError::Compile)?;
        Ok(ProgramRunner {
            build: build_and_detect_io(plan, stop)?,
            options,
            background_build: None,
            copy: OnceLock::new(),
            is_wrong_answer_upheld: AtomicBool::new(false),
        })
    }

    /// Builds the same program with `text` in place of the file that contains the search. The input
    /// method stays the same.
    pub(super) fn build_edited_program(
        &self,
        text: &str,
        stop: &StopToken,
    ) -> Result<ProgramRunner, BuildError> {
        let plan = Arc::new(self.build.plan.with_edited_text(text));
        let background_build = Some(BackgroundBuild::start(plan.clone(), stop));
        let build = BuiltProgram {
            input_method: self.build.input_method.clone(),
            ..BuiltProgram::new(plan, BuildPurpose::Judging, stop)?
        };
        Ok(ProgramRunner {
            build,
            options: self.options.clone(),
            background_build,
            copy: OnceLock::new(),
            is_wrong_answer_upheld: AtomicBool::new(false),
        })
    }

    /// Returns the program's language, or `None` for an executable.
    pub fn language(&self) -> Option<Language> {
        self.build.plan.source.language
    }

    /// Returns the source file that contains the search, together with the command-line arguments
    /// that make `nqueens run` run this program again with the same options.
    pub fn source_with_rerun_arguments(&self) -> Source {
        let plan = &self.build.plan;
        let mut arguments = vec![quote_file_name(&plan.source.name())];
        arguments.extend(self.options.to_flags());
        Source {
            run_arguments: Some(arguments.join(" ")),
            ..plan.source_containing_search().clone()
        }
    }

    /// Judges the program at the N that was asked for, or at its hard-coded N.
    pub fn judge_requested_size(&self) -> Result<JudgedRun, Message> {
        let RunOptions { n, time_limit, sandbox, .. } = self.options;
        let judged = self.judge(n, time_limit)?;
        let printed_nothing = judged.ending == Termination::Exited && judged.has_output("");
        if judged.verdict != Verdict::Right && (judged.has_crashed || printed_nothing) {
            toolchain_check::check(&self.build.plan.source, sandbox, self.build.stop_token())?;
        }
        if let Some(own_n) = judged.hard_coded_n {
            return Ok(self.judge(own_n, time_limit)?.with_hard_coded_n(own_n));
        }
        // A run that was stopped has no output, so only the source shows which board size it was
        // solving.
        if let Some(own_n) = self.build.plan.input.sizes.only_likely_size()
            && own_n != n
            && !judged.received_n
            && judged.ending != Termination::Exited
        {
            return Ok(judged.with_hard_coded_n(own_n));
        }
        Ok(judged)
    }

    pub fn judge(&self, n: usize, time_limit: Duration) -> Result<JudgedRun, Message> {
        let expect = self.options.expect;
        let mut judged =
            running::judge_with_runner(&self.build, n, expect, &|n| self.run(n, time_limit))?;
        // The trace does not show what a program writes to a file.
        let only_prints = self.build.plan.input.reads.output_files.is_empty();
        let is_known_wrong =
            judged.verdict == Verdict::Wrong && self.is_wrong_answer_upheld.load(Ordering::Relaxed);
        if !judged.needs_second_witness() || !only_prints || is_known_wrong {
            return Ok(judged);
        }
        let findings = self.trace_if_search_is_correct(&judged);
        match findings
            .and_then(|findings| witness::judge_by_trace(&findings, expect, judged.verdict))
        {
            Some(decided) => judged.accept_trace_verdict(decided),
            None if judged.verdict == Verdict::Wrong && SMALL_BOARDS.contains(&n) => {
                self.is_wrong_answer_upheld.store(true, Ordering::Relaxed)
            }
            None => {}
        }
        Ok(judged)
    }

    /// Traces a whole run, unless its first lines show that the search is not a correct one.
    fn trace_if_search_is_correct(&self, judged: &JudgedRun) -> Option<TraceAnalysis> {
        if judged.n > LARGEST_WHOLE_TRACE {
            return None;
        }
        let stop = self.build.stop_token();
        let start = self.trace_first_lines(judged, LINES_FOR_FIRST_LOOK, stop)?;
        if !is_correct_search(&start) {
            return None;
        }
        if start.tracing.extent == TraceExtent::Complete {
            return Some(start);
        }
        self.trace_first_lines(judged, usize::MAX, stop)
    }

    /// Runs the program. A long run is traced meanwhile, and is stopped if it is in an infinite
    /// loop.
    fn run(&self, n: usize, time_limit: Duration) -> Result<RunResult, Message> {
        if IS_IN_BROWSER {
            return self.run_without_threads(n, time_limit);
        }
        let is_endless = &AtomicBool::new(false);
        // Nothing is sent on this channel. The run drops the sender when it ends.
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let is_running_after =
                    |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if is_running_after(DELAY_BEFORE_LOOP_CHECK)
                    && self.is_in_infinite_loop(n, || is_running_after(Duration::ZERO))
                {
                    is_endless.store(true, Ordering::Relaxed);
                }
            });
            let _running = running;
            running::run_with_env_and_stop_check(&self.build, n, time_limit, &[], &|_| {
                is_endless.load(Ordering::Relaxed)
            })
        })
    }

    /// Does the same in turns: a short run, the check for an infinite loop, and then a whole run.
    fn run_without_threads(&self, n: usize, time_limit: Duration) -> Result<RunResult, Message> {
        let short_run = running::run(&self.build, n, time_limit.min(DELAY_BEFORE_LOOP_CHECK))?;
        if !matches!(short_run.ending, Termination::OutOfTime(_)) {
            return Ok(short_run);
        }
        if self.is_in_infinite_loop(n, || true) {
            return Ok(RunResult { ending: Termination::InfiniteLoop, ..short_run });
        }
        running::run(&self.build, n, time_limit)
    }

    fn is_in_infinite_loop(&self, n: usize, is_still_running: impl Fn() -> bool) -> bool {
        if SOURCES_OF_HIDDEN_CHANGE.iter().any(|name| self.build.plan.project.uses_identifier(name))
        {
            return false;
        }
        let Ok(copy) = self.tracing_build() else { return false };
        let limits = TraceLimits { lines: LINES_FOR_LOOP_CHECK, ..TraceLimits::WHOLE_RUN };
        tracing::run_and_read_trace(copy, n, limits, |_, _| is_still_running())
            .is_ok_and(|(tracing, _)| is_stuck_in_loop(&tracing))
    }

    /// Returns the build that records its run. An error says why there is none.
    pub(super) fn tracing_build(&self) -> Result<&BuiltProgram, Message> {
        let copy = self.copy.get_or_init(|| {
            if self.language().is_none() {
                return Err(msg!("program.not-traced"));
            }
            let in_background = self.background_build.as_ref().and_then(BackgroundBuild::wait);
            let built = in_background.unwrap_or_else(|| {
                build_for_tracing(self.build.plan.clone(), self.build.stop_token())
            });
            match built {
                Ok(copy) => {
                    Ok(BuiltProgram { input_method: self.build.input_method.clone(), ..copy })
                }
                Err(error) => Err(msg!("program.copy-unbuilt", cause = error.cause())),
            }
        });
        copy.as_ref().map_err(Message::clone)
    }

    /// Traces the run that `judged` describes, for as long as `wants_more` returns true. An error
    /// says why there is no trace.
    pub fn trace(
        &self,
        judged: &JudgedRun,
        wants_more: impl FnMut(usize, &dyn Fn() -> TracedRun) -> bool,
    ) -> Result<TracedRun, Message> {
        tracing::trace_judged_run(self.tracing_build()?, judged, TraceLimits::WHOLE_RUN, wants_more)
    }

    /// Traces and analyzes at most the first `max_lines` lines of a run.
    pub fn trace_first_lines(
        &self,
        judged: &JudgedRun,
        max_lines: usize,
        stop: &StopToken,
    ) -> Option<TraceAnalysis> {
        let copy = self.tracing_build().ok()?;
        let limits = TraceLimits { lines: max_lines, time: SHORT_TRACE_TIME_LIMIT };
        let tracing = tracing::trace_judged_run(copy, judged, limits, |_, _| !stop.is_requested());
        Some(TraceAnalysis::new(tracing.ok()?, &self.options.hints, judged.n))
    }
}

/// Parses the source. The outer error means an interruption, and the inner error means that the
/// source does not match `--input`.
fn create_build_plan(
    source: Source,
    options: &RunOptions,
    stop: &StopToken,
) -> Result<Result<Arc<BuildPlan>, Message>, BuildError> {
    let options = options.clone();
    let work =
        move || BuildPlan::new(source, options.input.as_ref(), options.sandbox).map(Arc::new);
    stop.run_unless_stopped(work).ok_or_else(BuildError::interrupted)
}

fn build_for_tracing(plan: Arc<BuildPlan>, stop: &StopToken) -> Result<BuiltProgram, BuildError> {
    let reduced = stop.run_unless_stopped(move || plan.without_unused_code());
    BuiltProgram::new(
        Arc::new(reduced.ok_or_else(BuildError::interrupted)?),
        BuildPurpose::Tracing,
        stop,
    )
}
