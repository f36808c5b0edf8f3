//! The algorithms, each a state machine that gives one event for each call.

mod bitmask;
mod brute;
mod flags;
mod greedy;
mod recorded;
mod scan;
mod stack;

pub use bitmask::{Bitmask, Masks};
pub use brute::Brute;
pub use flags::Flags;
pub use greedy::Greedy;
pub use recorded::Recorded;
pub use scan::Scan;

use super::{Algorithm, Event, Search};

pub trait Stepper {
    /// Takes one step, or returns `None` and stays as it is when the run is over.
    fn step(&mut self) -> Option<Event>;

    fn is_finished(&self) -> bool;

    /// The cells that were read to give `event`, which must be the last. A test stops at its
    /// first hit.
    fn reads(&self, event: Event) -> u64;

    /// The choice made at each level, as the program would print it. Empty without levels.
    fn pos(&self) -> &[u8];
}

/// Any one of the machines. Cloning it is the only way back: steps need not be invertible.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "few exist at once, and a box would slow every step")]
pub enum Machine {
    Flags(Flags),
    Brute(Brute),
    Scan(Scan),
    Bitmask(Bitmask),
    Greedy(Greedy),
    Recorded(Recorded),
}

/// Evaluates `$body` for whichever machine this is, so that a loop in it is compiled for each.
macro_rules! with_stepper {
    ($machine:expr, $stepper:ident => $body:expr) => {
        match $machine {
            Machine::Flags($stepper) => $body,
            Machine::Brute($stepper) => $body,
            Machine::Scan($stepper) => $body,
            Machine::Bitmask($stepper) => $body,
            Machine::Greedy($stepper) => $body,
            Machine::Recorded($stepper) => $body,
        }
    };
}
pub(super) use with_stepper;

impl Machine {
    /// Right after a `place`, leaves out all that lies below that queen. Only for machines whose
    /// data is as it was once a subtree is done.
    pub(super) fn skip_call(&mut self) {
        match self {
            Machine::Flags(flags) => flags.stack.skip_call(),
            Machine::Scan(scan) => scan.stack.skip_call(),
            Machine::Bitmask(bitmask) => bitmask.stack.skip_call(),
            _ => unreachable!("only the machines that share the queens' tree are skipped through"),
        }
    }

    pub fn new(search: &Search) -> Machine {
        match search.algorithm {
            Algorithm::Flags | Algorithm::Rooks => Machine::Flags(Flags::new(search)),
            Algorithm::Brute => Machine::Brute(Brute::new(search)),
            Algorithm::Scan => Machine::Scan(Scan::new(search)),
            Algorithm::Bitmask => Machine::Bitmask(Bitmask::new(search)),
            Algorithm::Greedy => Machine::Greedy(Greedy::new(search)),
        }
    }
}
