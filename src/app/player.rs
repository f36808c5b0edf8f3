//! The run on screen, and the jumps that take it elsewhere without holding up the keys.

use std::collections::VecDeque;

use super::route::{IfEnded, Route, not_ahead};
use super::watchable::{Viewpoint, Watchable};
use super::{Gallery, Move, Reply};
use nqueens_checker::analysis::trace::Extent;
use nqueens_engine::{
    Event, Goal, Run, RunDirection, RunPosition, RunUntil, SeekOutcome, Seeker, StopCondition,
    Survey,
};
use nqueens_text::{msg, sentence};

/// Playing so many lines takes a few milliseconds at most.
const SLICE_LINES: u64 = 2_000;

/// A copy of the run goes ahead, so the screen keeps its step until there is a new one.
struct Jump {
    route: Route,
    scout: Run,
    first_step: u64,
    /// Where it started, unless it is too small to want undoing.
    origin: Option<RunPosition>,
}

pub struct Player {
    subject: Box<dyn Watchable>,
    run: Run,
    /// The lines that have run since the step.
    line: usize,
    seeker: Seeker,
    survey: Survey,
    jump: Option<Jump>,
    /// Looks for the goal of the next jump, and says whether that is a line or a whole step.
    hunt: Option<(RunUntil, bool)>,
    /// Moves that start from wherever the jump lands.
    waiting: VecDeque<Move>,
    /// Where the last jump started.
    origin: Option<RunPosition>,
}

impl Player {
    pub fn new(subject: Box<dyn Watchable>) -> Player {
        let start = subject.start();
        let (seeker, survey) = (Seeker::new(&start), Survey::new(&start));
        Player {
            subject,
            run: start,
            line: 0,
            seeker,
            survey,
            jump: None,
            hunt: None,
            waiting: VecDeque::new(),
            origin: None,
        }
    }

    /// Stays at its spot, as far as it can, in what is now known of a student's run. A trace is short
    /// enough to be played again from its start.
    pub fn switch_to(&mut self, subject: Box<dyn Watchable>) {
        let (spot, origin) = (self.spot(), self.origin);
        *self = Player { origin, ..Player::new(subject) };
        self.run.advance(Goal::Step(spot.step), u64::MAX);
        self.line = spot.line.min(self.subject.spare_lines(&self.run));
        while self.survey.is_working() {
            self.work_on_survey();
        }
    }

    pub fn subject(&self) -> &dyn Watchable {
        &*self.subject
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn at(&self, by_lines: bool) -> Viewpoint<'_> {
        Viewpoint { subject: self.subject(), run: &self.run, line: self.line, by_lines }
    }

    pub fn spot(&self) -> RunPosition {
        RunPosition { step: self.run.steps(), line: self.line }
    }

    /// The step, or the line where there are no steps.
    pub fn position(&self) -> u64 {
        if self.subject.has_steps() { self.run.steps() } else { self.line as u64 }
    }

    /// The last position, if that is known.
    pub fn length(&self) -> Option<u64> {
        let steps =
            self.survey.totals().filter(|_| self.subject.extent() != Extent::InProgress)?.steps;
        Some(if self.subject.has_steps() {
            steps
        } else {
            self.subject.spare_lines(&self.run) as u64
        })
    }

    /// Takes back the lines that have run since the step.
    pub fn back_to_step(&mut self) {
        self.line = 0;
    }

    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub fn is_jumping(&self) -> bool {
        self.jump.is_some() || self.hunt.is_some() || !self.waiting.is_empty()
    }

    /// The steps that a jump has gone, and those still to go. Where the run's length is unknown,
    /// the way to its end is an estimate.
    pub fn distances(&self) -> Option<(f64, f64)> {
        let (jump, (step, target)) = (self.jump.as_ref()?, self.progress()?);
        let end = self.survey.estimated_steps().filter(|_| jump.route.goal == Goal::END);
        let target = target.map(|target| target as f64).or(end)?;
        Some(((step - jump.first_step) as f64, target - step as f64))
    }

    /// The step that the jump has come to, and the step it is going to if that is known.
    pub fn progress(&self) -> Option<(u64, Option<u64>)> {
        if let Some((hunt, _)) = &self.hunt {
            return Some((hunt.progress(), None));
        }
        let jump = self.jump.as_ref()?;
        let target = match jump.route.goal {
            Goal::END => self.survey.totals().map(|totals| totals.steps),
            Goal::Step(step) => Some(step),
            _ => None,
        };
        Some((jump.scout.steps(), target))
    }

    /// Sets out for a goal that has to exist.
    pub fn open_at(&mut self, goal: Goal) {
        self.start_for(Route { goal, line: 0, if_ended: IfEnded::Fail }, None);
    }

    /// A move to a fixed step replaces what is under way; any other waits its turn.
    pub fn request(&mut self, way: Move) {
        if let Move::To(_) | Move::DragTo(_) | Move::ToLine(_) = way {
            (self.jump, self.hunt) = (None, None);
            self.waiting.clear();
        }
        self.waiting.push_back(way);
    }

    /// Sets out for the next time that something happens, or the last. It stops on that line, or
    /// else at the end of that line's step.
    pub fn run_until(
        &mut self,
        until: StopCondition,
        direction: RunDirection,
        to_the_line: bool,
    ) -> Reply {
        self.stop();
        let from = match direction {
            // What happened in the step on screen is not before it.
            RunDirection::Back if !to_the_line => {
                RunPosition { step: self.run.steps().saturating_sub(1), line: 1 }
            }
            _ => self.spot(),
        };
        let Some(spots) = self.subject.spots(self.at(to_the_line), until) else {
            let hunt = RunUntil::new(until, direction, from, &self.run, &self.seeker);
            self.hunt = Some((hunt, to_the_line));
            return self.work_on_jump();
        };
        let found = match direction {
            RunDirection::Forwards => spots.into_iter().find(|&spot| spot > from),
            RunDirection::Back => spots.into_iter().rfind(|&spot| spot < from),
        };
        self.go_to_found(found, direction, to_the_line)
    }

    fn go_to_found(
        &mut self,
        found: Option<RunPosition>,
        direction: RunDirection,
        to_the_line: bool,
    ) -> Reply {
        let spot = match (found, direction) {
            (Some(spot), _) if to_the_line => spot,
            (Some(spot), _) => RunPosition::at(spot.containing_step()),
            (None, RunDirection::Back) => return Reply::Say(msg!("until.never-before")),
            (None, _) => return Reply::Say(not_ahead(self.at(false), "until.never-again")),
        };
        self.start_for(Route::to(spot), Some(self.spot()));
        self.work_on_jump()
    }

    pub fn has_jumped(&self) -> bool {
        self.origin.is_some()
    }

    pub fn forget_jump(&mut self) {
        self.origin = None;
        if let Some(jump) = &mut self.jump {
            jump.origin = None;
        }
    }

    /// Gives up the jump, keeping any ground that it has gained.
    pub fn stop(&mut self) {
        self.hunt = None;
        self.waiting.clear();
        if let Some(jump) = self.jump.take().filter(|jump| jump.scout.steps() > self.run.steps()) {
            self.land(jump.scout, 0, jump.origin);
        }
    }

    /// Does one slice of the jump under way, or of the next that waits.
    pub fn work_on_jump(&mut self) -> Reply {
        if let Some((hunt, to_the_line)) = &mut self.hunt {
            let Some(found) = hunt.work(&self.run, &mut self.seeker) else { return Reply::Done };
            let (direction, to_the_line) = (hunt.direction, *to_the_line);
            self.hunt = None;
            return self.go_to_found(found, direction, to_the_line);
        }
        if self.jump.is_none()
            && let Some(way) = self.waiting.pop_front()
        {
            let route = match Route::of(way, self.at(false), self.origin) {
                Ok(route) => route,
                Err(notice) => return Reply::Say(notice),
            };
            let is_small = matches!(
                way,
                Move::Forward | Move::Back | Move::NextLine | Move::PreviousLine | Move::DragTo(_)
            );
            self.start_for(route, if is_small { None } else { Some(self.spot()) });
        }
        let Some(mut jump) = self.jump.take() else { return Reply::Done };
        match (self.seeker.work(&mut jump.scout, jump.route.goal), &jump.route.if_ended) {
            (None, _) => self.jump = Some(jump),
            (Some(SeekOutcome::Arrived), _) | (_, IfEnded::LandAtEnd) => {
                self.land(jump.scout, jump.route.line, jump.origin)
            }
            (_, IfEnded::Stay(notice)) => {
                self.survey.observe(&jump.scout);
                return Reply::Say(notice.clone());
            }
            (_, IfEnded::Fail) => {
                return Reply::Fail(sentence::unreachable_goal_error(&jump.scout, jump.route.goal));
            }
        }
        Reply::Done
    }

    pub fn work_on_gallery(&mut self, gallery: &mut Gallery) {
        gallery.work(&mut self.seeker, &self.run);
    }

    pub fn work_on_survey(&mut self) {
        self.survey.work(&mut self.seeker);
    }

    /// Takes up to `most` steps, and says whether playback has come to a stop.
    pub fn play(&mut self, most: u64, stop_at_solution: bool) -> bool {
        let goal = if stop_at_solution { self.run.next_solution() } else { Goal::END };
        let outcome = self.seeker.replay(&mut self.run, goal, most);
        self.line = 0;
        self.survey.observe(&self.run);
        outcome.is_some() || self.run.is_finished()
    }

    /// Like [`Player::play`], but runs up to `most` lines. Also says how many it ran.
    pub fn play_lines(&mut self, most: u64, stop_at_solution: bool, stop: u64) -> (u64, bool) {
        for done in 0..most.min(SLICE_LINES) {
            if self.line < self.subject.spare_lines(&self.run) {
                self.line += 1;
            } else if self.run.is_finished() {
                return (done, true);
            } else {
                self.play(1, false);
                let is_at_solution = self.run.last_event() == Some(Event::Solution);
                if self.run.steps() >= stop || (stop_at_solution && is_at_solution) {
                    return (done + 1, true);
                }
            }
        }
        (most.min(SLICE_LINES), self.at(true).is_at_end())
    }

    fn start_for(&mut self, route: Route, origin: Option<RunPosition>) {
        let scout = self.seeker.start_for(&self.run, route.goal);
        self.jump = Some(Jump { route, first_step: scout.steps(), scout, origin });
    }

    fn land(&mut self, run: Run, line: usize, origin: Option<RunPosition>) {
        self.survey.observe(&run);
        (self.line, self.run) = (line.min(self.subject.spare_lines(&run)), run);
        self.origin = origin.filter(|&origin| origin != self.spot()).or(self.origin);
    }
}
