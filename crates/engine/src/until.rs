//! Running forwards or back until something happens, a slice of work at a time.

use super::describe::LineId;
use super::stepping::{AnyMachine, Lookout, RunDirection, Until};
use super::{Goal, Run, Seeker, Spot};

/// Looking through so many steps takes about a millisecond.
const SLICE_STEPS: u64 = 20_000;
/// Going back, each stretch that is looked through is this many times as long as the last.
const GROWTH: u64 = 4;

enum HuntPhase {
    /// On the way to the start of a stretch.
    Seeking(Box<Run>, Goal),
    Looking(Box<dyn AnyMachine>, Lookout),
}

impl HuntPhase {
    fn seeking(goal: Goal, here: &Run, seeker: &Seeker) -> HuntPhase {
        HuntPhase::Seeking(Box::new(seeker.start_for(here, goal)), goal)
    }
}

pub struct Hunt {
    until: Until,
    pub direction: RunDirection,
    /// Only what lies beyond this counts.
    from: Spot,
    /// The steps that are being looked through.
    stretch: std::ops::Range<u64>,
    phase: HuntPhase,
}

impl Hunt {
    pub fn new(
        until: Until,
        direction: RunDirection,
        from: Spot,
        here: &Run,
        seeker: &Seeker,
    ) -> Hunt {
        let stretch = match (direction, called_after(here, from, until)) {
            (RunDirection::Forwards, _) => here.steps()..u64::MAX,
            (RunDirection::Back, Some(step)) => step..step + 1,
            (RunDirection::Back, None) => from.step.saturating_sub(SLICE_STEPS)..from.whole_step(),
        };
        let goal = match (direction, until) {
            // The call returns in the step that takes off the queen before it, or at the end.
            (RunDirection::Forwards, Until::Return(depth))
                if here.tree().is_some() && depth <= here.queens().len() + 1 =>
            {
                Goal::Unplace { after: here.steps(), depth: depth - 1 }
            }
            _ => Goal::Step(stretch.start),
        };
        let phase = HuntPhase::seeking(goal, here, seeker);
        Hunt { until, direction, from, stretch, phase }
    }

    /// The step that it has come to.
    pub fn progress(&self) -> u64 {
        match &self.phase {
            HuntPhase::Seeking(scout, _) if self.direction == RunDirection::Forwards => {
                scout.steps()
            }
            HuntPhase::Looking(_, lookout) if self.direction == RunDirection::Forwards => {
                lookout.step
            }
            _ => self.stretch.end,
        }
    }

    /// `None` means: call again. Otherwise it tells where it happens, if it ever does.
    pub fn work(&mut self, here: &Run, seeker: &mut Seeker) -> Option<Option<Spot>> {
        let lookout = match &mut self.phase {
            HuntPhase::Seeking(scout, goal) => {
                seeker.work(scout, *goal)?;
                self.phase = if let Goal::Step(_) = goal {
                    let start = (scout.steps(), &scout.moment());
                    let lookout = Lookout::new(self.until, self.direction, self.from, start);
                    HuntPhase::Looking(scout.machine(), lookout)
                } else {
                    let goal = Goal::Step(scout.steps().saturating_sub(1).max(here.steps()));
                    HuntPhase::seeking(goal, here, seeker)
                };
                return None;
            }
            HuntPhase::Looking(machine, lookout) => {
                let end = self.stretch.end.min(lookout.step.saturating_add(SLICE_STEPS));
                machine.look_out(lookout, end);
                lookout
            }
        };
        let is_through = lookout.has_ended || lookout.step >= self.stretch.end;
        match self.direction {
            RunDirection::Forwards if lookout.found.is_some() || is_through => Some(lookout.found),
            RunDirection::Back
                if is_through && (lookout.found.is_some() || self.stretch.start == 0) =>
            {
                Some(lookout.found)
            }
            RunDirection::Back if is_through => {
                let length = (self.stretch.end - self.stretch.start).saturating_mul(GROWTH);
                self.stretch = self.stretch.start.saturating_sub(length)..self.stretch.start;
                let goal = Goal::Step(self.stretch.start);
                self.phase = HuntPhase::seeking(goal, here, seeker);
                None
            }
            _ => None,
        }
    }
}

/// The step after which a waiting call was made, where the run remembers it.
fn called_after(run: &Run, from: Spot, until: Until) -> Option<u64> {
    let Until::Call(depth) = until else { return None };
    let moment = run.moment_after(from.line);
    moment.state.calls.get(depth - 1).filter(|call| call.function == LineId::SEARCH)?;
    if depth == 1 { run.tree().map(|_| 0) } else { run.placed_at(depth - 2) }
}
