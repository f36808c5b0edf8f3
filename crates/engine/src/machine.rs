//! What every algorithm is: a state machine that gives one event for each call.

use super::describe::{Cause, Listener, State};
use super::{Bug, Event, LeftOut, MAX_N, Order, Reasons, Square};

pub trait Machine: Clone + Send + Sync + 'static {
    /// Takes one step, and reports the lines of the listing that it passes. When the run is over,
    /// it reports the last lines, returns `None` and stays as it is.
    fn step(&mut self, trace: &mut impl Listener) -> Option<Event>;

    /// Takes up to `most` steps that are all `reject`s, without making their events, and says how
    /// many. Another step must follow. This is only for speed, so a machine need not do it.
    #[inline(always)]
    fn pass_refusals(&mut self, _most: u64) -> u64 {
        0
    }

    fn state(&self) -> State;

    /// Why the last step refused `square`.
    fn causes(&self, square: Square, reasons: Reasons, queens: &[Square]) -> Vec<Cause> {
        Cause::nearest(square, reasons, queens)
    }

    /// The choice made at each level, as the program would print it. Empty without levels.
    fn pos(&self) -> &[u8];

    /// Right after a `place`, leaves out all that lies below that queen. Without levels nothing
    /// does.
    fn skip_subtree(&mut self);
}

/// What a machine is told of its search.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub n: usize,
    pub order: Order,
    pub bug: Option<Bug>,
    /// The lines that do not run, and those with them that a bug makes useless.
    pub without: LeftOut,
    pub useless: LeftOut,
    /// For each level, a mask of the choices that the puzzle allows.
    pub open: [u32; MAX_N],
}

impl Setup {
    #[inline(always)]
    pub fn square(&self, level: usize, choice: usize) -> Square {
        self.order.square(level, choice)
    }

    #[inline(always)]
    pub fn is_blocked(&self, level: usize, choice: usize) -> bool {
        self.open[level] >> choice & 1 == 0
    }
}
