//! The player holds the run on screen. It performs jumps in short slices, so that the keys stay
//! responsive.

use std::collections::VecDeque;

use super::jump_plan::{IfRunEndsEarly, JumpPlan, not_found_notice};
use super::watchable::{Watchable, WatchedPosition};
use super::{ActionResponse, RunMove, SolutionGallery};
use nqueens_checker::analysis::trace::TraceExtent;
use nqueens_engine::{
    Event, Run, RunDirection, RunMeasurement, RunPosition, RunUntil, SeekGoal, SeekOutcome, Seeker,
    StopCondition,
};
use nqueens_text::{msg, sentence};

/// One slice of work plays at most this number of lines, which takes a few milliseconds.
const LINES_PER_SLICE: u64 = 2_000;

/// A jump in progress. The jump advances a copy of the run, so the screen keeps its step until the
/// jump ends.
struct Jump {
    plan: JumpPlan,
    run: Run,
    first_step: u64,
    /// The position where the jump started, or `None` if the move is too small to be worth undoing.
    origin: Option<RunPosition>,
}

/// A search in progress for the position at which a stop condition holds.
struct RunUntilJump {
    run_until: RunUntil,
    /// Whether to stop on the exact line instead of at the end of the line's step.
    stop_on_line: bool,
}

pub struct Player {
    subject: Box<dyn Watchable>,
    run: Run,
    /// The number of code lines that have run since the last completed step.
    line: usize,
    seeker: Seeker,
    measurement: RunMeasurement,
    jump: Option<Jump>,
    /// The search for a stop condition, whose result becomes the goal of the next jump.
    condition_search: Option<RunUntilJump>,
    /// The queued moves, which start from the position where the current jump ends.
    queued_moves: VecDeque<RunMove>,
    /// The position where the last jump started.
    origin: Option<RunPosition>,
}

impl Player {
    pub fn new(subject: Box<dyn Watchable>) -> Player {
        let start = subject.initial_run();
        let seeker = Seeker::new(&start);
        let measurement = RunMeasurement::new(&start);
        Player {
            subject,
            run: start,
            line: 0,
            seeker,
            measurement,
            jump: None,
            condition_search: None,
            queued_moves: VecDeque::new(),
            origin: None,
        }
    }

    /// Replaces the run being watched with a newer version of the student's run, and keeps the
    /// position as far as possible. A trace is short enough to replay from its start.
    pub fn replace_subject(&mut self, subject: Box<dyn Watchable>) {
        let position = self.run_position();
        let origin = self.origin;
        *self = Player { origin, ..Player::new(subject) };
        self.run.advance(SeekGoal::Step(position.step), u64::MAX);
        self.line = position.line.min(self.subject.lines_before_next_step(&self.run));
        while self.measurement.is_working() {
            self.work_on_run_measurement();
        }
    }

    pub fn subject(&self) -> &dyn Watchable {
        &*self.subject
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn watched_position(&self, by_lines: bool) -> WatchedPosition<'_> {
        WatchedPosition { subject: self.subject(), run: &self.run, line: self.line, by_lines }
    }

    pub fn run_position(&self) -> RunPosition {
        RunPosition { step: self.run.steps(), line: self.line }
    }

    /// Returns the current step number. For a run that has no search steps, returns the number of
    /// code lines that have run.
    pub fn position(&self) -> u64 {
        if self.subject.has_steps() { self.run.steps() } else { self.line as u64 }
    }

    /// Returns the last position of the run, if that position is known.
    pub fn last_position(&self) -> Option<u64> {
        if self.subject.trace_extent() == TraceExtent::InProgress {
            return None;
        }
        let steps = self.measurement.totals()?.steps;
        Some(if self.subject.has_steps() {
            steps
        } else {
            self.subject.lines_before_next_step(&self.run) as u64
        })
    }

    /// Goes back to the end of the last completed step, undoing any code lines run since then.
    pub fn rewind_to_step(&mut self) {
        self.line = 0;
    }

    pub fn run_measurement(&self) -> &RunMeasurement {
        &self.measurement
    }

    pub fn is_jumping(&self) -> bool {
        self.jump.is_some() || self.condition_search.is_some() || !self.queued_moves.is_empty()
    }

    /// Returns the number of steps that the jump has covered and the number that remain. The
    /// remainder is an estimate if the jump goes to the end of a run of unknown length.
    pub fn jump_steps_done_and_left(&self) -> Option<(f64, f64)> {
        let jump = self.jump.as_ref()?;
        let (step, target) = self.jump_progress()?;
        let target = match target {
            Some(target) => target as f64,
            None if jump.plan.goal == SeekGoal::END => self.measurement.estimated_steps()?,
            None => return None,
        };
        Some(((step - jump.first_step) as f64, target - step as f64))
    }

    /// Returns the step that the jump has reached, and its target step if that is known.
    pub fn jump_progress(&self) -> Option<(u64, Option<u64>)> {
        if let Some(search) = &self.condition_search {
            return Some((search.run_until.step_reached(), None));
        }
        let jump = self.jump.as_ref()?;
        let target = match jump.plan.goal {
            SeekGoal::END => self.measurement.totals().map(|totals| totals.steps),
            SeekGoal::Step(step) => Some(step),
            _ => None,
        };
        Some((jump.run.steps(), target))
    }

    /// Starts a jump to a goal. The jump fails with an error if the run ends before the goal.
    pub fn jump_to_initial_goal(&mut self, goal: SeekGoal) {
        self.start_jump(JumpPlan { goal, line: 0, if_ended: IfRunEndsEarly::Fail }, None);
    }

    /// Queues a move. A move to an absolute position first cancels the current jump and the queue.
    pub fn request_move(&mut self, movement: RunMove) {
        if let RunMove::To(_) | RunMove::DragTo(_) | RunMove::ToLine(_) = movement {
            self.jump = None;
            self.condition_search = None;
            self.queued_moves.clear();
        }
        self.queued_moves.push_back(movement);
    }

    /// Starts a jump to the next or previous time that a condition holds. The jump ends on the
    /// exact line if `stop_on_line` is set, and otherwise at the end of that line's step.
    pub fn run_until(
        &mut self,
        until: StopCondition,
        direction: RunDirection,
        stop_on_line: bool,
    ) -> ActionResponse {
        self.cancel_jump();
        let from = match direction {
            // Events in the current step do not count as earlier events.
            RunDirection::Back if !stop_on_line => {
                RunPosition { step: self.run.steps().saturating_sub(1), line: 1 }
            }
            _ => self.run_position(),
        };
        let Some(positions) =
            self.subject.matching_positions(self.watched_position(stop_on_line), until)
        else {
            let run_until = RunUntil::new(until, direction, from, &self.run, &self.seeker);
            self.condition_search = Some(RunUntilJump { run_until, stop_on_line });
            return self.work_on_jump();
        };
        let found = match direction {
            RunDirection::Forwards => positions.into_iter().find(|&position| position > from),
            RunDirection::Back => positions.into_iter().rfind(|&position| position < from),
        };
        self.jump_to_match(found, direction, stop_on_line)
    }

    fn jump_to_match(
        &mut self,
        found: Option<RunPosition>,
        direction: RunDirection,
        stop_on_line: bool,
    ) -> ActionResponse {
        let position = match (found, direction) {
            (Some(position), _) if stop_on_line => position,
            (Some(position), _) => RunPosition::at_step(position.containing_step()),
            (None, RunDirection::Back) => {
                return ActionResponse::Notice(msg!("until.never-before"));
            }
            (None, _) => {
                return ActionResponse::Notice(not_found_notice(
                    self.watched_position(false),
                    "until.never-again",
                ));
            }
        };
        self.start_jump(JumpPlan::to_position(position), Some(self.run_position()));
        self.work_on_jump()
    }

    pub fn has_jump_origin(&self) -> bool {
        self.origin.is_some()
    }

    pub fn clear_jump_origin(&mut self) {
        self.origin = None;
        if let Some(jump) = &mut self.jump {
            jump.origin = None;
        }
    }

    /// Cancels the jump. If the jump has passed the current step, the player keeps that progress.
    pub fn cancel_jump(&mut self) {
        self.condition_search = None;
        self.queued_moves.clear();
        if let Some(jump) = self.jump.take()
            && jump.run.steps() > self.run.steps()
        {
            self.finish_jump(jump.run, 0, jump.origin);
        }
    }

    /// Does one slice of the current jump, or starts the next queued move.
    pub fn work_on_jump(&mut self) -> ActionResponse {
        if let Some(search) = &mut self.condition_search {
            let Some(found) = search.run_until.find_stop_one_slice(&self.run, &mut self.seeker)
            else {
                return ActionResponse::Done;
            };
            let direction = search.run_until.direction;
            let stop_on_line = search.stop_on_line;
            self.condition_search = None;
            return self.jump_to_match(found, direction, stop_on_line);
        }
        if self.jump.is_none()
            && let Some(movement) = self.queued_moves.pop_front()
        {
            let plan = match JumpPlan::for_move(movement, self.watched_position(false), self.origin)
            {
                Ok(plan) => plan,
                Err(notice) => return ActionResponse::Notice(notice),
            };
            let is_small = matches!(
                movement,
                RunMove::Forward
                    | RunMove::Back
                    | RunMove::NextLine
                    | RunMove::PreviousLine
                    | RunMove::DragTo(_)
            );
            self.start_jump(plan, if is_small { None } else { Some(self.run_position()) });
        }
        let Some(mut jump) = self.jump.take() else { return ActionResponse::Done };
        match (self.seeker.seek_one_slice(&mut jump.run, jump.plan.goal), &jump.plan.if_ended) {
            (None, _) => self.jump = Some(jump),
            (Some(SeekOutcome::Arrived), _) | (_, IfRunEndsEarly::StopAtEnd) => {
                self.finish_jump(jump.run, jump.plan.line, jump.origin)
            }
            (_, IfRunEndsEarly::Stay(notice)) => {
                self.measurement.take_totals_if_finished(&jump.run);
                return ActionResponse::Notice(notice.clone());
            }
            (_, IfRunEndsEarly::Fail) => {
                return ActionResponse::Fail(sentence::unreachable_goal_error(
                    &jump.run,
                    jump.plan.goal,
                ));
            }
        }
        ActionResponse::Done
    }

    pub fn work_on_gallery(&mut self, gallery: &mut SolutionGallery) {
        gallery.fill_page_one_slice(&mut self.seeker, &self.run);
    }

    pub fn work_on_run_measurement(&mut self) {
        self.measurement.measure_one_slice(&mut self.seeker);
    }

    /// Plays up to `limit` steps. Returns true if playback should stop.
    pub fn play(&mut self, limit: u64, stop_at_solution: bool) -> bool {
        let goal = if stop_at_solution { self.run.next_solution() } else { SeekGoal::END };
        let outcome = self.seeker.step_towards_goal(&mut self.run, goal, limit);
        self.line = 0;
        self.measurement.take_totals_if_finished(&self.run);
        outcome.is_some() || self.run.is_finished()
    }

    /// Plays up to `limit` lines. Returns the number of lines played, and whether playback should
    /// stop.
    pub fn play_lines(&mut self, limit: u64, stop_at_solution: bool, stop: u64) -> (u64, bool) {
        for done in 0..limit.min(LINES_PER_SLICE) {
            if self.line < self.subject.lines_before_next_step(&self.run) {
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
        (limit.min(LINES_PER_SLICE), self.watched_position(true).is_at_end())
    }

    fn start_jump(&mut self, plan: JumpPlan, origin: Option<RunPosition>) {
        let run = self.seeker.best_starting_run(&self.run, plan.goal);
        self.jump = Some(Jump { plan, first_step: run.steps(), run, origin });
    }

    fn finish_jump(&mut self, run: Run, line: usize, origin: Option<RunPosition>) {
        self.measurement.take_totals_if_finished(&run);
        self.line = line.min(self.subject.lines_before_next_step(&run));
        self.run = run;
        if origin.is_some_and(|origin| origin != self.run_position()) {
            self.origin = origin;
        }
    }
}
