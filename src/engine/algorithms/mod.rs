//! The algorithms, each a state machine that gives one event for each call.

mod flags;
mod stack;

pub use flags::Flags;

use super::{Algorithm, Event, Search};

pub trait Stepper {
    /// Takes one step, or returns `None` and stays as it is when the run is over.
    fn step(&mut self) -> Option<Event>;

    fn is_finished(&self) -> bool;

    /// The choice made at each level, as the program would print it.
    fn pos(&self) -> &[u8];
}

/// Any one of the machines. Cloning it is the only way back: steps need not be invertible.
#[derive(Clone, Debug)]
pub enum Machine {
    Flags(Flags),
}

/// Evaluates `$body` for whichever machine this is, so that a loop in it is compiled for each.
macro_rules! with_stepper {
    ($machine:expr, $stepper:ident => $body:expr) => {
        match $machine {
            Machine::Flags($stepper) => $body,
        }
    };
}
pub(super) use with_stepper;

impl Machine {
    pub fn new(search: &Search) -> Machine {
        match search.algorithm {
            Algorithm::Flags => Machine::Flags(Flags::new(search)),
        }
    }
}
