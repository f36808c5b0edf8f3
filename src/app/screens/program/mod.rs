//! A student's own program, stepped through by its trace while that is still being made.

mod moves;

use std::sync::Arc;

use super::Running;
use crate::app::keys::Scope;
use crate::app::{Action, Move, Panes, Playback, Prefs, Prompt, Reply};
use crate::classroom::View;
use crate::engine::{Algorithm, Event, Goal, Run, Search};
use crate::student::findings::Findings;
use crate::student::inspection::{Inspection, Update};
use crate::student::program::{Judged, Source};
use crate::student::queens::Exploration;
use crate::text::{Message, sentence};

pub struct ProgramScreen {
    /// `None` once it has ended.
    inspection: Option<Inspection>,
    pub source: Source,
    /// Each is `None` until it has come. An error says why it never will.
    pub verdict: Option<Result<Arc<Judged>, Message>>,
    pub findings: Option<Result<Box<Findings>, Message>>,
    /// Whether N is the program's own, and not the one that was asked for.
    pub is_built_in: bool,
    /// The base that the user has asked for.
    pub base: Option<usize>,
    /// The board at the step on screen. Several steps can share one moment of the trace.
    pub run: Run,
    pub moment: usize,
    pub panes: Panes,
    pub playback: Playback,
    pub prompt: Option<Prompt>,
    by_lines: bool,
    /// Where the command line asked to start, until the trace has come that far.
    pub start: Option<Goal>,
    /// The step and the moment at which the last jump started.
    origin: Option<(u64, usize)>,
}

impl ProgramScreen {
    pub const VIEWS: [View; 5] = [View::Main, View::Code, View::Calls, View::Tree, View::Board];

    pub fn new(inspection: Inspection, source: Source, n: usize, prefs: &Prefs) -> ProgramScreen {
        ProgramScreen {
            inspection: Some(inspection),
            source,
            verdict: None,
            findings: None,
            is_built_in: false,
            base: None,
            run: empty_board(n),
            moment: 0,
            panes: Panes::new(if ProgramScreen::VIEWS.contains(&prefs.view) {
                prefs.view
            } else {
                View::Main
            }),
            playback: prefs.playback(),
            prompt: None,
            by_lines: prefs.by_lines,
            start: None,
            origin: None,
        }
    }

    pub fn found(&self) -> Option<&Findings> {
        self.findings.as_ref()?.as_deref().ok()
    }

    pub fn exploration(&self) -> Option<&Exploration> {
        self.found()?.exploration.as_ref()
    }

    pub fn judged(&self) -> Option<&Judged> {
        self.verdict.as_ref()?.as_deref().ok()
    }

    /// Without queens there are no steps.
    pub fn is_by_lines(&self) -> bool {
        self.by_lines || self.exploration().is_none()
    }

    pub fn is_at_mistake(&self) -> bool {
        let mistake = self.found().and_then(|found| found.mistake.as_ref());
        mistake.is_some_and(|mistake| mistake.instant == self.moment)
    }

    pub fn events(&self) -> &[Event] {
        self.exploration().map_or(&[], |exploration| &exploration.recording.events)
    }

    pub fn last_moment(&self) -> usize {
        self.found().map_or(0, |found| found.tracing.trace.records.len().saturating_sub(1))
    }

    pub fn scopes(&self) -> Vec<Scope> {
        if self.prompt.is_some() { vec![Scope::Goto] } else { vec![Scope::Program, Scope::Run] }
    }

    pub fn update(&mut self, action: Action) -> Reply {
        if matches!(
            action,
            Action::Move(_)
                | Action::PlayPause
                | Action::FirstMistake
                | Action::Escape
                | Action::Confirm
        ) {
            self.start = None;
        }
        match (&mut self.prompt, action) {
            (Some(_), Action::Escape) => self.prompt = None,
            (Some(prompt), Action::Confirm) => {
                let destination = prompt.destination();
                self.prompt = None;
                return destination.map_or(Reply::Done, |way| self.go(way));
            }
            (Some(prompt), _) => prompt.edit(action),
            (_, Action::PlayPause) => return self.playback.toggle(self.is_finished()),
            (_, Action::Move(way)) => return self.go(way),
            (_, Action::ByLines) => {
                self.by_lines = !self.by_lines;
                if !self.is_by_lines() {
                    self.show_step(self.run.steps() as usize);
                }
            }
            (_, Action::FirstMistake) => return self.go_to_mistake(),
            (_, Action::OpenGoto) => self.prompt = Some(Prompt::default()),
            (_, Action::Escape) => self.playback.pause(),
            (_, Action::Faster | Action::Slower | Action::PauseAtSolutions) => {
                return self.playback.adjust(action);
            }
            _ => self.panes.update_among(&ProgramScreen::VIEWS, action),
        }
        Reply::Done
    }
}

fn empty_board(n: usize) -> Run {
    Run::recorded(&Search::new(n, Algorithm::default()), Arc::default())
}

impl Running for ProgramScreen {
    fn search(&self) -> &Search {
        self.run.search()
    }

    fn position(&self) -> u64 {
        if self.exploration().is_some() { self.run.steps() } else { self.moment as u64 }
    }

    fn is_finished(&self) -> bool {
        self.is_at_end() && !self.is_waiting()
    }

    fn is_jumping(&self) -> bool {
        false
    }

    fn is_busy(&self) -> bool {
        let has_failed_to_start = self.start.is_some() && !self.is_waiting();
        has_failed_to_start || (self.playback.due() > 0 && !(self.is_at_end() && self.is_waiting()))
    }

    fn work(&mut self) -> Reply {
        if let Some(goal) = self.start.filter(|_| !self.is_waiting()) {
            // Without queens, the lines are counted as steps.
            if let (Goal::Step(moment), None) = (goal, self.exploration()) {
                self.start = None;
                return self.go(Move::To(moment));
            }
            self.show_step(usize::MAX);
            return Reply::Fail(sentence::past_the_end(&self.run, goal));
        }
        self.play();
        Reply::Done
    }

    fn is_waiting(&self) -> bool {
        self.inspection.is_some()
    }

    fn listen(&mut self) {
        while let Some(update) =
            self.inspection.as_ref().and_then(|inspection| inspection.updates.try_recv().ok())
        {
            match update {
                Update::Verdict(verdict) => self.verdict = Some(verdict),
                Update::BuiltIn(n) => {
                    (self.verdict, self.findings, self.is_built_in) = (None, None, true);
                    (self.run, self.moment, self.origin) = (empty_board(n), 0, None);
                }
                Update::Found(findings) => {
                    let is_at_start =
                        self.run.steps() == 0 && (self.moment == 0 || !self.is_by_lines());
                    self.findings = Some(findings);
                    if let Some(step) = self.start.and_then(|goal| self.step_of(goal)) {
                        self.start = None;
                        self.show_step(step as usize);
                    } else if is_at_start && !self.by_lines {
                        self.show_step(0);
                    } else if self.is_by_lines() || self.is_at_mistake() {
                        self.show_moment(self.moment);
                    } else {
                        self.show_step(self.run.steps() as usize);
                    }
                }
                Update::Done => self.inspection = None,
            }
        }
    }

    fn playback(&self) -> Option<&Playback> {
        Some(&self.playback)
    }

    fn playback_mut(&mut self) -> Option<&mut Playback> {
        Some(&mut self.playback)
    }
}
