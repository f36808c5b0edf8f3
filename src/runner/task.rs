//! A program that is built twice: untouched, for its verdict, and as a copy that records its run.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::asking::Stated;
use super::build::Build;
use super::error::BuildError;
use super::plan::{Blueprint, BuildFor};
use super::probing::prepare;
use super::process::Stop;
use super::{running, tracing};
use crate::student::check::Expect;
use crate::student::program::{Judged, Source};
use crate::student::queens::Hints;
use crate::student::trace::Tracing;
use crate::text::{Message, msg};

/// What is asked of a program, and what the user has said of it.
#[derive(Clone)]
pub struct Terms {
    pub n: usize,
    pub hints: Hints,
    pub expect: Option<Expect>,
    pub input: Option<Stated>,
    pub time_limit: Duration,
}

pub struct Task {
    pub build: Build,
    pub terms: Terms,
    building: CopyBuilding,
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
        let plan =
            Arc::new(Blueprint::new(source, terms.input.as_ref()).map_err(BuildError::Setup)?);
        let (own_plan, own_stop) = (plan.clone(), stop.within());
        let building = CopyBuilding {
            stop: own_stop.clone(),
            thread: Mutex::new(plan.source.language.map(|_| {
                std::thread::spawn(move || Build::new(own_plan, BuildFor::Tracing, &own_stop))
            })),
        };
        Ok(Task { build: prepare(plan, stop)?, terms, building, copy: OnceLock::new() })
    }

    pub fn judge(&self, n: usize) -> Result<Judged, Message> {
        running::judge(&self.build, n, self.terms.expect, self.terms.time_limit)
    }

    /// An error says why there is no trace.
    pub fn trace(
        &self,
        judged: &Judged,
        wants_more: impl FnMut(usize, &dyn Fn() -> Tracing) -> bool,
    ) -> Result<Tracing, Message> {
        let copy = self.copy.get_or_init(|| match self.building.wait() {
            Some(Ok(copy)) => Ok(Build { way: self.build.way.clone(), ..copy }),
            Some(Err(error)) => Err(msg!("program.copy-unbuilt", cause = error.cause())),
            None => Err(msg!("program.not-traced")),
        });
        tracing::trace(copy.as_ref().map_err(Message::clone)?, judged, wants_more)
    }
}
