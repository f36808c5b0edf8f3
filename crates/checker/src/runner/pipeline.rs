//! The checker's entry point. It builds a program, judges it, traces it, searches for a fix, and
//! explains the results.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use nqueens_engine::{Algorithm, Search};
use nqueens_text::command::quote_file_name;
use nqueens_text::{Message, msg};

use super::diagnosis::{Diagnosis, ExaminedRun, Outcome};
use super::error::BuildError;
use super::process::{IS_IN_BROWSER, StopToken, Stopwatch};
use super::program_runner::ProgramRunner;
use super::resemblance::may_be_about_queens;
use super::run_options::RunOptions;
use super::size_results::SizeResults;
use super::timing::{RunningTimes, TARGET_N};
use super::{hints, search_evidence};
use crate::analysis::findings::TraceAnalysis;
use crate::analysis::help::{DebuggingHelp, Explanation, FixSearchProgress, SmallBoardResults};
use crate::analysis::program::{JudgedRun, Source, Termination, Verdict};
use crate::analysis::run_update::RunUpdate;
use crate::analysis::trace::TracedRun;

/// This many traced lines are enough to show how a correct program's search is organized.
const LINES_FOR_SEARCH_FORM: usize = 4_000;
/// This many traced lines hold the whole search for N=6 in any usual style of program.
const LINES_FOR_MISTAKE: usize = 30_000;
/// The time limit for tracing a program whose run was stopped at a resource limit, when the trace
/// is for a report.
const TIME_FOR_STOPPED_RUN: Duration = Duration::from_secs(5);
/// The time limit for tracing a program for a gradebook.
const TIME_FOR_GRADING: Duration = Duration::from_secs(10);
/// The shortest time between two updates about a growing trace, or about the search for a fix.
const UPDATE_INTERVAL: Duration = Duration::from_millis(300);
/// Each progress update holds a copy of the trace. A trace with more lines than this is too costly
/// to copy repeatedly, so it is sent only when it has ended.
const MAX_LINES_IN_UPDATE: usize = 60_000;

/// What the diagnosis is for. This decides how much is traced, and which other stages run.
#[derive(Clone, Debug, PartialEq)]
pub enum DiagnosisPurpose {
    /// Only the verdict at each of these sizes is needed.
    Verdicts(RangeInclusive<usize>),
    /// Grading needs the verdict at each of these sizes, the kind of search, and an examination of
    /// the first failure.
    Grading(RangeInclusive<usize>),
    /// A text report needs a short trace, and the running times of a program that has no bug.
    TextReport,
    /// A JSON report counts every queen that was placed, so it needs the whole trace if the program
    /// exited by itself.
    JsonReport,
    /// The screen needs the whole trace, with updates while the trace grows.
    Screen,
}

/// Reports the progress of [`diagnose`].
pub enum DiagnosisEvent {
    /// A result that can be shown at once.
    Update(RunUpdate),
    /// The trace has reached this many lines.
    Traced(usize),
    /// The program is being timed at growing sizes.
    Timing,
}

pub type Listener<'a> = &'a (dyn Fn(DiagnosisEvent) + Sync);

/// The two ways to cut a diagnosis short.
#[derive(Clone)]
pub struct Cancellation {
    /// Ends the whole diagnosis.
    pub everything: StopToken,
    /// Ends only the search for a fix.
    pub fix_search: StopToken,
}

impl Cancellation {
    pub fn new(stop: &StopToken) -> Cancellation {
        Cancellation { everything: stop.clone(), fix_search: stop.child() }
    }
}

/// Limits how often a growing trace is copied for the screen.
pub(super) struct UpdatePacer {
    last_update: Stopwatch,
    lines_sent: usize,
}

impl UpdatePacer {
    pub fn new() -> UpdatePacer {
        UpdatePacer { last_update: Stopwatch::now(), lines_sent: 0 }
    }

    pub fn run_if_due(&mut self, lines: usize, send_update: impl FnOnce()) {
        let is_due = lines > self.lines_sent && self.last_update.elapsed() >= UPDATE_INTERVAL;
        if is_due && lines < MAX_LINES_IN_UPDATE {
            send_update();
            *self = UpdatePacer { last_update: Stopwatch::now(), lines_sent: lines };
        }
    }
}

/// Checks one program. An error is never the program's fault: its toolchain is missing or broken,
/// it does not fit the options, or the user has interrupted the work before there was a verdict.
pub fn diagnose(
    source: Source,
    options: &RunOptions,
    purpose: &DiagnosisPurpose,
    cancellation: &Cancellation,
    listener: Listener,
) -> Result<Diagnosis, Message> {
    let stop = &cancellation.everything;
    let sizes = match purpose {
        DiagnosisPurpose::Verdicts(sizes) | DiagnosisPurpose::Grading(sizes) => Some(sizes.clone()),
        DiagnosisPurpose::TextReport | DiagnosisPurpose::JsonReport | DiagnosisPurpose::Screen => {
            None
        }
    };
    let built = match sizes {
        Some(_) => ProgramRunner::for_grading(source, options.clone(), stop),
        None => ProgramRunner::new(source, options.clone(), stop),
    };
    let task = match built {
        Ok(task) => task,
        Err(BuildError::Setup(error)) => return Err(error),
        Err(BuildError::Compile(cause)) => {
            return Ok(Diagnosis::compile_error(options.n, sizes, cause));
        }
    };
    listener(DiagnosisEvent::Update(RunUpdate::Started(task.source_with_rerun_arguments())));
    let pipeline = Pipeline { task, purpose, cancellation, listener };
    match sizes {
        Some(sizes) => pipeline.check_sizes(sizes),
        None => pipeline.check_one_size(),
    }
}

struct Pipeline<'a> {
    task: ProgramRunner,
    purpose: &'a DiagnosisPurpose,
    cancellation: &'a Cancellation,
    listener: Listener<'a>,
}

impl Pipeline<'_> {
    fn check_one_size(self) -> Result<Diagnosis, Message> {
        let mut judged = self
            .task
            .judge_requested_size()
            .inspect_err(|why| self.send(RunUpdate::Verdict(Err(why.clone()))))?;
        // An executable has no trace, so its output is compared with the outputs of known bugs
        // instead.
        if self.task.language().is_none()
            && let Some(checked) = &mut judged.checked
        {
            checked.find_matching_bug(&Search::new(judged.n, Algorithm::default()));
        }
        self.note_if_not_about_queens(&mut judged);
        let mut examination = self.trace_and_find_hints(judged);
        if self.should_run_large_boards() && examination.is_worth_timing() && !self.is_stopped() {
            (self.listener)(DiagnosisEvent::Timing);
            let (timing, failure) = RunningTimes::measure(&self.task, &examination.judged)?;
            match failure {
                Some(failure) => {
                    examination.help = Arc::new(DebuggingHelp::for_large_board(failure))
                }
                None => examination.timing = Some(timing),
            }
        }
        Ok(Diagnosis::new(
            self.task.options.n,
            SizeResults::default(),
            Outcome::Examined(Box::new(examination)),
        ))
    }

    /// Points to `run` without N if a program fails and nothing in it suggests queens. A program that
    /// does not take just N gets no verdict. Any other may be an unfinished N-Queens program.
    fn note_if_not_about_queens(&self, judged: &mut JudgedRun) {
        let plan = &self.task.build.plan;
        if judged.verdict == Verdict::Right || may_be_about_queens(&plan.source, &plan.project) {
            return;
        }
        // The note about the obstacle names the cause, and running without N would not help.
        if judged.has_obstacle {
            return;
        }
        let command = format!("nqueens run {}", quote_file_name(&plan.source.name()));
        let reads_more = self.task.build.input_method.doubt.is_some() && plan.input.reads.once > 1;
        if !judged.received_n || reads_more {
            judged.hard_coded_n = None;
            judged.n = self.task.options.n;
            judged.trace_verdict = None;
            judged.mark_inconclusive(msg!("program.not-queens", command = command));
        } else if judged.verdict == Verdict::Wrong && judged.note.is_none() {
            judged.note = Some(msg!("program.perhaps-not-queens", command = command));
        }
    }

    /// A text report gives the running times on large boards. A JSON report has no times, so it runs
    /// those boards only if the source has a number that may be the length of too short an array.
    fn should_run_large_boards(&self) -> bool {
        let numbers = &self.task.build.plan.input.sizes.all_numbers;
        let may_limit_size = numbers.iter().flatten().any(|size| (8..=TARGET_N).contains(size));
        match self.purpose {
            DiagnosisPurpose::TextReport => true,
            DiagnosisPurpose::JsonReport => may_limit_size,
            _ => false,
        }
    }

    fn check_sizes(mut self, sizes: RangeInclusive<usize>) -> Result<Diagnosis, Message> {
        let (marks, mut clearest_run) = SizeResults::judge_each_size(&self.task, sizes)?;
        let mut diagnosis = Diagnosis::new(clearest_run.n, marks, Outcome::NotExamined);
        if matches!(self.purpose, DiagnosisPurpose::Verdicts(_)) || self.is_stopped() {
            return Ok(diagnosis);
        }
        let hard_coded_n = diagnosis.marks.hard_coded_n();
        self.task.options.n = hard_coded_n.unwrap_or(clearest_run.n);
        if clearest_run.n != self.task.options.n {
            let Ok(at_own_size) = self.task.judge_requested_size() else { return Ok(diagnosis) };
            clearest_run = at_own_size;
        }
        clearest_run.hard_coded_n = hard_coded_n;
        diagnosis.search =
            search_evidence::from_correct_runs(&self.task, &clearest_run, &diagnosis.marks);
        if clearest_run.verdict != Verdict::Right && !diagnosis.search.shows_no_search() {
            let examination = self.trace_and_find_hints(clearest_run);
            diagnosis.search.kind = examination.search_kind_of_failure();
            diagnosis.outcome = Outcome::Examined(Box::new(examination));
        }
        Ok(diagnosis)
    }

    /// Traces the program while another thread runs the small boards and searches for a fix.
    fn trace_and_find_hints(&self, judged: JudgedRun) -> ExaminedRun {
        let judged = Arc::new(judged);
        if let Some(n) = judged.hard_coded_n {
            self.send(RunUpdate::HardCodedN(n));
        }
        self.send(RunUpdate::Verdict(Ok(judged.clone())));
        let explainer =
            Explainer { judged: &judged, listener: self.listener, known: Mutex::default() };
        let find_help = || {
            let boards = Arc::new(hints::run_small_boards(&self.task, &judged));
            explainer.add_small_boards(boards.clone());
            let help = Arc::new(self.search_for_fix(&judged, boards));
            explainer.add_help(help.clone());
            help
        };
        let trace = || {
            let findings = self.trace(&judged, &explainer);
            explainer.add_findings(findings.clone());
            findings
        };
        // A browser repeats the earlier work after each process, so the costly trace comes last.
        let (help, findings) = if IS_IN_BROWSER {
            (find_help(), trace())
        } else {
            std::thread::scope(|scope| {
                let helping = scope.spawn(find_help);
                let findings = trace();
                (helping.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), findings)
            })
        };
        let explanation = explainer.into_explanation();
        ExaminedRun {
            source: self.task.source_with_rerun_arguments(),
            judged,
            findings,
            help,
            explanation,
            timing: None,
        }
    }

    fn search_for_fix(&self, judged: &JudgedRun, boards: Arc<SmallBoardResults>) -> DebuggingHelp {
        let last_update = Mutex::new(Stopwatch::now());
        let on_progress = |count: FixSearchProgress| {
            let mut last_update = last_update.lock().unwrap_or_else(PoisonError::into_inner);
            if count.done == 0 || last_update.elapsed() > UPDATE_INTERVAL {
                *last_update = Stopwatch::now();
                self.send(RunUpdate::FixProgress(count));
            }
        };
        hints::find(&self.task, judged, boards, &self.cancellation.fix_search, &on_progress)
    }

    /// Traces the program and analyzes the trace. An error says why there is no trace.
    fn trace(
        &self,
        judged: &JudgedRun,
        explainer: &Explainer,
    ) -> Result<Arc<TraceAnalysis>, Message> {
        let analyze = |tracing: TracedRun| {
            Arc::new(TraceAnalysis::new(tracing, &self.task.options.hints, judged.n))
        };
        let (max_lines, max_time) = self.trace_limits(judged);
        let began = Stopwatch::now();
        let mut pacer = UpdatePacer::new();
        let tracing = self.task.trace(judged, |lines, trace_so_far| {
            (self.listener)(DiagnosisEvent::Traced(lines));
            if *self.purpose == DiagnosisPurpose::Screen {
                pacer.run_if_due(lines, || explainer.add_findings(Ok(analyze(trace_so_far()))));
            }
            lines < max_lines && began.elapsed() < max_time
        });
        tracing.map(analyze)
    }

    /// Returns the maximum number of lines to trace, and the time limit for tracing.
    fn trace_limits(&self, judged: &JudgedRun) -> (usize, Duration) {
        match self.purpose {
            DiagnosisPurpose::Screen => (usize::MAX, Duration::MAX),
            DiagnosisPurpose::Verdicts(_) | DiagnosisPurpose::Grading(_) => {
                (LINES_FOR_MISTAKE, TIME_FOR_GRADING)
            }
            DiagnosisPurpose::TextReport | DiagnosisPurpose::JsonReport
                if judged.ending != Termination::Exited =>
            {
                (LINES_FOR_MISTAKE, TIME_FOR_STOPPED_RUN)
            }
            DiagnosisPurpose::JsonReport => (usize::MAX, Duration::MAX),
            DiagnosisPurpose::TextReport if judged.verdict == Verdict::Right => {
                (LINES_FOR_SEARCH_FORM, Duration::MAX)
            }
            DiagnosisPurpose::TextReport => (LINES_FOR_MISTAKE, Duration::MAX),
        }
    }

    fn send(&self, update: RunUpdate) {
        (self.listener)(DiagnosisEvent::Update(update));
    }

    fn is_stopped(&self) -> bool {
        self.cancellation.everything.is_requested()
    }
}

/// Forwards the results of the trace and of the search for a fix, which may finish in either order.
/// It explains the run as soon as it has the trace and the small boards, and again with the fix.
struct Explainer<'a> {
    judged: &'a JudgedRun,
    listener: Listener<'a>,
    known: Mutex<ResultsSoFar>,
}

#[derive(Default)]
struct ResultsSoFar {
    findings: Option<Arc<TraceAnalysis>>,
    boards: Option<Arc<SmallBoardResults>>,
    help: Option<Arc<DebuggingHelp>>,
    explanation: Arc<Explanation>,
}

impl Explainer<'_> {
    fn add_findings(&self, findings: Result<Arc<TraceAnalysis>, Message>) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.findings = findings.clone().ok();
        self.send(RunUpdate::TraceAnalyzed(findings));
        self.explain(&mut known);
    }

    fn add_small_boards(&self, boards: Arc<SmallBoardResults>) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.boards = Some(boards);
        self.explain(&mut known);
    }

    fn add_help(&self, help: Arc<DebuggingHelp>) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.help = Some(help.clone());
        self.explain(&mut known);
        self.send(RunUpdate::HintsReady(help));
    }

    fn explain(&self, known: &mut ResultsSoFar) {
        let (Some(findings), Some(boards)) = (&known.findings, &known.boards) else {
            known.explanation = Arc::default();
            return;
        };
        let fix = known.help.as_ref().and_then(|help| help.fix());
        known.explanation = Arc::new(Explanation::new(findings, self.judged, boards, fix));
        self.send(RunUpdate::ExplanationReady(known.explanation.clone()));
    }

    fn send(&self, update: RunUpdate) {
        (self.listener)(DiagnosisEvent::Update(update));
    }

    fn into_explanation(self) -> Arc<Explanation> {
        self.known.into_inner().unwrap_or_else(PoisonError::into_inner).explanation
    }
}
