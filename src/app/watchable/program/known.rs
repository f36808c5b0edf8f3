//! What has been heard of a program, and how its steps and lines map to its trace.

use std::sync::Arc;

use crate::app::watchable::Viewpoint;
use nqueens_checker::analysis::findings::Findings;
use nqueens_checker::analysis::help::{EditCount, Explanation, Fix, Help, Mistake};
use nqueens_checker::analysis::program::{JudgedRun, Source};
use nqueens_checker::analysis::queens::Exploration;
use nqueens_checker::analysis::run_update::RunUpdate;
use nqueens_checker::analysis::trace::Record;
use nqueens_engine::RunPosition;
use nqueens_text::{Message, msg};

#[derive(Clone)]
pub struct Program {
    pub(super) source: Arc<Source>,
    asked_n: usize,
    /// The N that it solves, whatever N it is given.
    pub(super) built_in: Option<usize>,
    /// The base that the user has asked for.
    asked_base: Option<usize>,
    /// Each is `None` until it has come. An error says why it never will.
    pub(super) verdict: Option<Result<Arc<JudgedRun>, Message>>,
    pub(super) findings: Option<Result<Arc<Findings>, Message>>,
    /// From when the search for a fix begins.
    pub(super) tries: Option<EditCount>,
    pub help: Option<Arc<Help>>,
    pub explanation: Option<Arc<Explanation>>,
    pub(super) is_done: bool,
    pub(super) last_save: LastSave,
}

#[derive(Clone)]
pub enum LastSave {
    /// It is the one on screen.
    Shown,
    Building,
    Unbuilt(Message),
}

impl Program {
    pub fn new(source: Source, n: usize, base: Option<usize>) -> Program {
        Program {
            source: Arc::new(source),
            asked_n: n,
            built_in: None,
            asked_base: base,
            verdict: None,
            findings: None,
            tries: None,
            help: None,
            explanation: None,
            is_done: false,
            last_save: LastSave::Shown,
        }
    }

    pub fn hear(&mut self, news: RunUpdate) {
        match news {
            RunUpdate::Saved => self.last_save = LastSave::Building,
            RunUpdate::BuildFailed(cause) => self.last_save = LastSave::Unbuilt(cause),
            RunUpdate::Started(source) => {
                *self = Program::new(source, self.asked_n, self.asked_base)
            }
            RunUpdate::HardCodedN(n) => {
                (self.built_in, self.verdict, self.findings) = (Some(n), None, None)
            }
            RunUpdate::Verdict(verdict) => self.verdict = Some(verdict),
            RunUpdate::TraceAnalyzed(findings) => {
                (self.findings, self.explanation) = (Some(findings), None)
            }
            RunUpdate::FixProgress(tries) => self.tries = Some(tries),
            RunUpdate::HintsReady(help) => self.help = Some(help),
            RunUpdate::ExplanationReady(explanation) => self.explanation = Some(explanation),
            RunUpdate::Done => self.is_done = true,
        }
    }

    pub fn n(&self) -> usize {
        self.built_in.unwrap_or(self.asked_n)
    }

    /// Squares count from the program's own base, unless the user has asked for another.
    pub fn base(&self) -> usize {
        let own = self.exploration().map(|exploration| exploration.queen_variable.base as usize);
        self.asked_base.or(own).unwrap_or(0)
    }

    pub fn found(&self) -> Option<&Findings> {
        self.findings.as_ref()?.as_deref().ok()
    }

    pub fn exploration(&self) -> Option<&Exploration> {
        self.found()?.exploration.as_ref()
    }

    pub fn judged(&self) -> Option<&JudgedRun> {
        self.verdict.as_ref()?.as_deref().ok()
    }

    pub fn records(&self) -> &[Record] {
        self.found().map_or(&[], |found| &found.tracing.trace.records)
    }

    /// Several steps can share one instant. There is none for a step past the last.
    pub fn instant_of_step(&self, step: u64) -> Option<usize> {
        match (step as usize).checked_sub(1) {
            Some(index) => self.exploration()?.instants.get(index).copied(),
            None => Some(0),
        }
    }

    pub fn instant(&self, at: Viewpoint) -> usize {
        self.instant_of_step(at.run.steps()).unwrap_or(0) + at.line
    }

    pub fn spot_of(&self, instant: usize) -> RunPosition {
        let step = self.exploration().map_or(0, |exploration| exploration.steps_at(instant)) as u64;
        RunPosition { step, line: instant - self.instant_of_step(step).unwrap_or(0) }
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        self.explanation.as_ref()?.first_mistake()
    }

    pub fn mistake_spot(&self) -> Option<RunPosition> {
        Some(self.spot_of(self.mistake()?.instant))
    }

    pub fn fix(&self) -> Option<&Fix> {
        self.help.as_ref()?.fix()
    }

    pub fn is_fixing(&self) -> bool {
        self.tries.is_some() && self.help.is_none()
    }

    /// Why `f` has no edit to show.
    pub fn without_edit(&self) -> Option<Message> {
        match &self.help {
            None => Some(msg!("fix.not-yet")),
            Some(help) if help.fix().is_some() => None,
            Some(help) => help.no_fix_reason().or(Some(msg!("fix.needless"))),
        }
    }
}
