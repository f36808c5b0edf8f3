//! Runs forwards or backwards until a condition is met, one slice of work at a time.

use super::describe::LineId;
use super::stepping::{AnyMachine, Breakpoint, RunDirection, StopCondition};
use super::{Run, RunPosition, SeekGoal, Seeker};

/// Checking this many steps takes about a millisecond.
const SLICE_STEPS: u64 = 20_000;
/// Running backwards checks one range of earlier steps after another. Each range is this many times
/// as long as the previous range.
const RANGE_GROWTH: u64 = 4;

enum RunUntilPhase {
    /// The run is seeking to the first step of the range to check.
    Seeking(Box<Run>, SeekGoal),
    Checking(Box<dyn AnyMachine>, Breakpoint),
}

impl RunUntilPhase {
    fn seeking(goal: SeekGoal, current: &Run, seeker: &Seeker) -> RunUntilPhase {
        RunUntilPhase::Seeking(Box::new(seeker.best_starting_run(current, goal)), goal)
    }
}

/// A search in progress for the nearest position in a run at which a condition is met.
pub struct RunUntil {
    until: StopCondition,
    pub direction: RunDirection,
    /// The starting position. Only a match beyond this position counts.
    from: RunPosition,
    /// The range of steps that is being checked.
    range: std::ops::Range<u64>,
    phase: RunUntilPhase,
}

impl RunUntil {
    pub fn new(
        until: StopCondition,
        direction: RunDirection,
        from: RunPosition,
        current: &Run,
        seeker: &Seeker,
    ) -> RunUntil {
        let range = match (direction, step_before_call(current, from, until)) {
            (RunDirection::Forwards, _) => current.steps()..u64::MAX,
            (RunDirection::Back, Some(step)) => step..step + 1,
            (RunDirection::Back, None) => {
                from.step.saturating_sub(SLICE_STEPS)..from.containing_step()
            }
        };
        let goal = match (direction, until) {
            // The awaited call returns in the step that removes the queen placed by its caller, or
            // at the end of the run, so seek straight to that step.
            (RunDirection::Forwards, StopCondition::Return(depth))
                if current.tree().is_some() && depth <= current.queens().len() + 1 =>
            {
                SeekGoal::Unplace { after: current.steps(), depth: depth - 1 }
            }
            _ => SeekGoal::Step(range.start),
        };
        let phase = RunUntilPhase::seeking(goal, current, seeker);
        RunUntil { until, direction, from, range, phase }
    }

    /// Returns the step that the search for the condition has reached.
    pub fn step_reached(&self) -> u64 {
        if self.direction == RunDirection::Back {
            return self.range.end;
        }
        match &self.phase {
            RunUntilPhase::Seeking(scout, _) => scout.steps(),
            RunUntilPhase::Checking(_, breakpoint) => breakpoint.step,
        }
    }

    /// Does one slice of work. Returns `None` if the caller must call again, `Some(None)` if the
    /// condition is never met, and otherwise the position at which it is met.
    pub fn find_stop_one_slice(
        &mut self,
        current: &Run,
        seeker: &mut Seeker,
    ) -> Option<Option<RunPosition>> {
        let breakpoint = match &mut self.phase {
            RunUntilPhase::Seeking(scout, goal) => {
                seeker.seek_one_slice(scout, *goal)?;
                self.phase = if let SeekGoal::Step(_) = goal {
                    let breakpoint = Breakpoint::new(
                        self.until,
                        self.direction,
                        self.from,
                        scout.steps(),
                        &scout.snapshot(),
                    );
                    RunUntilPhase::Checking(scout.clone_machine(), breakpoint)
                } else {
                    let goal = SeekGoal::Step(scout.steps().saturating_sub(1).max(current.steps()));
                    RunUntilPhase::seeking(goal, current, seeker)
                };
                return None;
            }
            RunUntilPhase::Checking(machine, breakpoint) => {
                let end = self.range.end.min(breakpoint.step.saturating_add(SLICE_STEPS));
                machine.run_to_breakpoint(breakpoint, end);
                breakpoint
            }
        };
        let is_range_done = breakpoint.has_ended || breakpoint.step >= self.range.end;
        let found = breakpoint.found;
        if self.direction == RunDirection::Forwards {
            return if found.is_some() || is_range_done { Some(found) } else { None };
        }
        // A backward search wants the last match in the range, so it must check the whole range.
        if !is_range_done {
            return None;
        }
        if found.is_some() || self.range.start == 0 {
            return Some(found);
        }
        let length = (self.range.end - self.range.start).saturating_mul(RANGE_GROWTH);
        self.range = self.range.start.saturating_sub(length)..self.range.start;
        self.phase = RunUntilPhase::seeking(SeekGoal::Step(self.range.start), current, seeker);
        None
    }
}

/// If `until` waits for a call that is on the stack, returns the step after which that call was
/// made, provided that the run remembers the step.
fn step_before_call(run: &Run, from: RunPosition, until: StopCondition) -> Option<u64> {
    let StopCondition::Call(depth) = until else { return None };
    let snapshot = run.snapshot_after_lines(from.line);
    if snapshot.state.calls.get(depth - 1)?.function != LineId::SEARCH {
        return None;
    }
    if depth > 1 {
        return run.placement_step(depth - 2);
    }
    if run.tree().is_some() { Some(0) } else { None }
}
