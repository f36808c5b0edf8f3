//! A pending seek is a position that was requested before a student's program had been traced that
//! far.

use super::RunMove;
use super::watchable::Watchable;
use nqueens_checker::analysis::trace::TraceExtent;
use nqueens_engine::{RunPosition, SeekGoal, SeekOutcome};

/// Remembers where the watch screen should be while its run is replaced or is still being traced.
#[derive(Default)]
pub struct PendingSeekState {
    /// The seek that will run once the trace has reached its target.
    pub pending: Option<PendingSeek>,
    /// The position that the screen last tried to return to after the program ran again. If that
    /// run ended too early to reach the position, the next run tries again, unless the user has
    /// moved in the meantime.
    pub restore_target: Option<RunPosition>,
}

impl PendingSeekState {
    /// Asks the next run to return to the `current` position, unless another seek is pending.
    pub fn restore_position_after_rerun(&mut self, current: RunPosition, is_run_finished: bool) {
        let target = self.position_to_restore(current, is_run_finished);
        self.pending.get_or_insert(PendingSeek::Restore(target));
    }

    /// Returns the position at which a new run should open. This is `current`, unless the present
    /// run may have ended before it reached `restore_target`, which is then returned instead.
    pub fn position_to_restore(
        &self,
        current: RunPosition,
        may_have_stopped_short: bool,
    ) -> RunPosition {
        if may_have_stopped_short { self.restore_target.unwrap_or(current) } else { current }
    }

    /// Removes and returns the pending seek, if the trace has reached its target.
    pub fn take_seek_if_ready(&mut self, subject: &dyn Watchable) -> Option<PendingSeek> {
        let seek = self.pending.take_if(|seek| !seek.has_to_wait(subject))?;
        if let PendingSeek::Restore(position) = seek {
            self.restore_target = Some(position);
        }
        Some(seek)
    }

    pub fn clear(&mut self) {
        *self = PendingSeekState::default();
    }
}

#[derive(Clone, Copy)]
pub enum PendingSeek {
    /// Goes to a goal from the command line. It is an error if the run never reaches the goal.
    Start(SeekGoal),
    /// Returns to the position that was on screen before the program ran again.
    Restore(RunPosition),
    FirstMistake,
}

impl PendingSeek {
    /// Returns true if the trace is still growing and has not reached the seek's target. Always
    /// false for `FirstMistake`, which the watch screen queues again if the mistake is not known
    /// yet.
    fn has_to_wait(self, subject: &dyn Watchable) -> bool {
        let (goal, line) = match self {
            PendingSeek::Start(goal) => (goal, 0),
            PendingSeek::Restore(position) => (SeekGoal::Step(position.step), position.line),
            PendingSeek::FirstMistake => return false,
        };
        if subject.trace_extent() != TraceExtent::InProgress {
            return false;
        }
        let mut run = subject.initial_run();
        let has_arrived = run.advance(goal, u64::MAX) == Some(SeekOutcome::Arrived);
        !has_arrived || (run.is_finished() && line > subject.lines_before_next_step(&run))
    }

    /// Converts the seek to a move, or returns `None` if no move is equivalent.
    pub fn as_move(self, subject: &dyn Watchable) -> Option<RunMove> {
        match self {
            PendingSeek::Start(SeekGoal::Step(line)) if !subject.has_steps() => {
                Some(RunMove::To(line))
            }
            PendingSeek::Restore(position) => Some(RunMove::ToLine(position)),
            PendingSeek::Start(_) | PendingSeek::FirstMistake => None,
        }
    }
}
