//! The interface of every algorithm: a state machine that produces one event per step.

use super::describe::{MachineState, RejectionCause, TraceListener};
use super::{Bug, Event, FillOrder, LeftOutLines, MAX_N, RejectReasons, Square};

pub trait Machine: Clone + Send + Sync + 'static {
    /// Takes one step, and reports each line of code that runs to `trace`. When the search is over,
    /// this reports the final lines, returns `None` and leaves the machine unchanged.
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event>;

    /// Skips up to `max_steps` consecutive `reject` steps without building their events, and
    /// returns how many were skipped. The caller must call `step` next. Implementing this method is
    /// an optional optimization.
    #[inline(always)]
    fn skip_rejections(&mut self, _max_steps: u64) -> u64 {
        0
    }

    fn state(&self) -> MachineState;

    /// Explains why the last step rejected `square`.
    fn explain_rejection(
        &self,
        square: Square,
        reasons: RejectReasons,
        queens: &[Square],
    ) -> Vec<RejectionCause> {
        RejectionCause::from_nearest_queens(square, reasons, queens)
    }

    /// Returns the choice made at each level, as the program would print it. The slice is empty for
    /// an algorithm without levels.
    fn choices_by_level(&self) -> &[u8];

    /// Skips the subtree below the queen that was just placed. This does nothing for an algorithm
    /// without levels.
    fn skip_subtree(&mut self);
}

/// The parameters of the search that a machine runs.
#[derive(Clone, Copy, Debug)]
pub struct MachineSetup {
    pub n: usize,
    pub order: FillOrder,
    pub bug: Option<Bug>,
    /// `without` holds the lines of code that the user has left out. `ineffective` holds those
    /// lines and any line that a bug makes ineffective.
    pub without: LeftOutLines,
    pub ineffective: LeftOutLines,
    /// Each level has a mask of the choices that the puzzle allows.
    pub open: [u32; MAX_N],
}

impl MachineSetup {
    #[inline(always)]
    pub fn square(&self, level: usize, choice: usize) -> Square {
        self.order.square(level, choice)
    }

    #[inline(always)]
    pub fn is_blocked(&self, level: usize, choice: usize) -> bool {
        self.open[level] >> choice & 1 == 0
    }
}
