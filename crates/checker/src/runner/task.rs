//! A program that is built twice: untouched, for its verdict, and as a copy that records its run.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::build::Build;
use super::error::BuildError;
use super::plan::{Blueprint, BuildFor};
use super::probing::prepare;
use super::process::Stop;
use super::terms::Terms;
use super::{running, toolchain_check, tracing};
use crate::analysis::findings::Findings;
use crate::analysis::help::is_stuck;
use crate::analysis::program::{Ending, Judged, Ran, Source, Verdict, known_total};
use crate::analysis::trace::Tracing;
use nqueens_text::command::file_name;
use nqueens_text::{Message, msg};

/// After this long, a run is looked at.
const PATIENCE: Duration = Duration::from_secs(1);
const LINES_FOR_CIRCLES: usize = 20_000;
const LONGEST_GLANCE: Duration = Duration::from_secs(10);
/// A loop that seems to stand still may be waiting for one of these, which no variable shows.
const UNSEEN: [&str; 11] = [
    "clock",
    "time",
    "now",
    "nanoTime",
    "currentTimeMillis",
    "Date",
    "rand",
    "random",
    "Random",
    "Thread",
    "thread",
];

pub struct Task {
    pub build: Build,
    pub terms: Terms,
    /// `None` if the copy is built only once it is needed.
    building: Option<CopyBuilding>,
    copy: OnceLock<Result<Build, Message>>,
}

/// Dropping it stops the compiler.
struct CopyBuilding {
    thread: Mutex<Option<JoinHandle<Result<Build, BuildError>>>>,
    stop: Stop,
}

impl CopyBuilding {
    fn wait(&self) -> Option<Result<Build, BuildError>> {
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for CopyBuilding {
    fn drop(&mut self) {
        self.stop.request();
        self.wait();
    }
}

impl Task {
    /// Returns as soon as the untouched program is built.
    pub fn new(source: Source, terms: Terms, stop: &Stop) -> Result<Task, BuildError> {
        let sandbox = terms.sandbox;
        let plan = analyze(source, &terms, stop)?.map_err(BuildError::Setup)?;
        let task = Task::of(plan.clone(), terms, stop, |plan| prepare(plan, stop));
        // A user is waiting, so the toolchain is checked only once something has failed.
        if task.is_err() && !stop.is_requested() {
            toolchain_check::check(&plan.source, sandbox, stop).map_err(BuildError::Setup)?;
        }
        task
    }

    /// For one of many programs, which may never have to be traced.
    pub fn lazy(source: Source, terms: Terms, stop: &Stop) -> Result<Task, BuildError> {
        toolchain_check::check(&source, terms.sandbox, stop).map_err(BuildError::Setup)?;
        let plan = analyze(source, &terms, stop)?.map_err(BuildError::Unbuilt)?;
        Ok(Task { build: prepare(plan, stop)?, terms, building: None, copy: OnceLock::new() })
    }

    /// The same program with another text, which gets N in the same way.
    pub(super) fn edited(&self, text: &str, stop: &Stop) -> Result<Task, BuildError> {
        let way = self.build.way.clone();
        let build = |plan| Ok(Build { way, ..Build::new(plan, BuildFor::Judging, stop)? });
        Task::of(Arc::new(self.build.plan.edited(text)), self.terms.clone(), stop, build)
    }

    fn of(
        plan: Arc<Blueprint>,
        terms: Terms,
        stop: &Stop,
        build: impl FnOnce(Arc<Blueprint>) -> Result<Build, BuildError>,
    ) -> Result<Task, BuildError> {
        let (own_plan, own_stop) = (plan.clone(), stop.within());
        let building = CopyBuilding {
            stop: own_stop.clone(),
            thread: Mutex::new(
                plan.source
                    .language
                    .map(|_| std::thread::spawn(move || build_copy(own_plan, &own_stop))),
            ),
        };
        Ok(Task { build: build(plan)?, terms, building: Some(building), copy: OnceLock::new() })
    }

    /// The file that holds the search, with the command that runs it on the same terms.
    pub fn watched(&self) -> Source {
        let plan = &self.build.plan;
        let words: Vec<String> =
            [file_name(&plan.source.name())].into_iter().chain(self.terms.options()).collect();
        Source { run_as: Some(words.join(" ")), ..plan.watched().clone() }
    }

    /// Whether the number of solutions for `n` is written in its source.
    pub fn has_total_in_source(&self, n: usize) -> bool {
        let Some(total) = known_total(n) else { return false };
        let total = total.to_string();
        let mut texts = self.build.plan.project.files.iter().map(|file| &file.source.text);
        texts.any(|text| text.split(|c: char| !c.is_ascii_digit()).any(|number| number == total))
    }

    /// At the N that was asked for, or at the one that it has built in.
    pub fn verdict(&self) -> Result<Judged, Message> {
        let Terms { n, time_limit, .. } = self.terms;
        let judged = self.judge(n, time_limit)?;
        let has_output = judged.ending != Ending::ByItself || !judged.printed("");
        if judged.verdict != Verdict::Right && (judged.has_crashed || !has_output) {
            toolchain_check::check(&self.build.plan.source, self.terms.sandbox, self.build.stop())?;
        }
        let unread =
            self.build.plan.asking.sizes.only_meant().filter(|&own| own != n && !judged.got_n);
        match (judged.built_in, unread) {
            (Some(own), _) => Ok(self.judge(own, time_limit)?.for_built_in(own)),
            // With no output, only the source tells which board it was stopped on.
            (None, Some(own)) if judged.ending != Ending::ByItself => Ok(judged.for_built_in(own)),
            _ => Ok(judged),
        }
    }

    pub fn judge(&self, n: usize, time_limit: Duration) -> Result<Judged, Message> {
        running::judge_by(&self.build, n, self.terms.expect, &|n| self.run(n, time_limit))
    }

    /// A run that takes long is traced meanwhile, and stopped if it goes round in circles.
    fn run(&self, n: usize, time_limit: Duration) -> Result<Ran, Message> {
        let (is_endless, (running, ended)) = (&AtomicBool::new(false), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let is_running = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                let is_stuck =
                    is_running(PATIENCE) && self.is_stuck(n, || is_running(Duration::ZERO));
                is_endless.store(is_stuck, Ordering::Relaxed);
            });
            let _running = running;
            running::run_with(&self.build, n, time_limit, &[], &|_| {
                is_endless.load(Ordering::Relaxed)
            })
        })
    }

    fn is_stuck(&self, n: usize, is_wanted: impl Fn() -> bool) -> bool {
        let may_wait = UNSEEN.iter().any(|name| self.build.plan.project.has_name(name));
        let wants_more = |lines, _: &dyn Fn() -> Tracing| lines < LINES_FOR_CIRCLES && is_wanted();
        let copy = self.copy().ok().filter(|_| !may_wait);
        let traced = copy.and_then(|copy| tracing::follow(copy, n, wants_more).ok());
        traced.is_some_and(|(tracing, _)| is_stuck(&tracing))
    }

    pub(super) fn copy(&self) -> Result<&Build, Message> {
        let plan = &self.build.plan;
        let build = || match &self.building {
            Some(building) => building.wait(),
            None => plan.source.language.map(|_| build_copy(plan.clone(), self.build.stop())),
        };
        let copy = self.copy.get_or_init(|| match build() {
            Some(Ok(copy)) => Ok(Build { way: self.build.way.clone(), ..copy }),
            Some(Err(error)) => Err(msg!("program.copy-unbuilt", cause = error.cause())),
            None => Err(msg!("program.not-traced")),
        });
        copy.as_ref().map_err(Message::clone)
    }

    /// An error says why there is no trace.
    pub fn trace(
        &self,
        judged: &Judged,
        wants_more: impl FnMut(usize, &dyn Fn() -> Tracing) -> bool,
    ) -> Result<Tracing, Message> {
        tracing::trace(self.copy()?, judged, wants_more)
    }

    /// What the first so many lines show.
    pub fn glance(&self, judged: &Judged, most: usize, stop: &Stop) -> Option<Findings> {
        let began = Instant::now();
        let tracing = self.trace(judged, |lines, _| {
            lines < most && !stop.is_requested() && began.elapsed() < LONGEST_GLANCE
        });
        Some(Findings::new(tracing.ok()?, &self.terms.hints, judged.n))
    }
}

/// The inner error says that the source does not fit `--input`.
fn analyze(
    source: Source,
    terms: &Terms,
    stop: &Stop,
) -> Result<Result<Arc<Blueprint>, Message>, BuildError> {
    let terms = terms.clone();
    let work = move || Blueprint::new(source, terms.input.as_ref(), terms.sandbox).map(Arc::new);
    stop.unless_requested(work).ok_or_else(BuildError::interrupted)
}

fn build_copy(plan: Arc<Blueprint>, stop: &Stop) -> Result<Build, BuildError> {
    let reduced = stop.unless_requested(move || plan.without_unused_code());
    Build::new(Arc::new(reduced.ok_or_else(BuildError::interrupted)?), BuildFor::Tracing, stop)
}
