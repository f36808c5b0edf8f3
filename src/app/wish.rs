//! A place that was asked for before a student's program had been traced that far.

use super::Move;
use super::watchable::Watchable;
use nqueens_checker::analysis::trace::Extent;
use nqueens_engine::{Goal, Outcome, Spot};

#[derive(Clone, Copy)]
pub enum Wish {
    /// It came from the command line, so it has to exist.
    Start(Goal),
    /// Where the screen was before the program ran again.
    Return(Spot),
    Mistake,
}

impl Wish {
    /// Whether more of the trace may yet bring it. The mistake is looked for each time.
    pub fn has_to_wait(self, subject: &dyn Watchable) -> bool {
        let (goal, line) = match self {
            Wish::Start(goal) => (goal, 0),
            Wish::Return(spot) => (Goal::Step(spot.step), spot.line),
            Wish::Mistake => return false,
        };
        if subject.extent() != Extent::SoFar {
            return false;
        }
        let mut run = subject.start();
        let has_arrived = run.advance(goal, u64::MAX) == Some(Outcome::Arrived);
        !has_arrived || (run.is_finished() && line > subject.spare_lines(&run))
    }

    /// The move that grants it, where a move can.
    pub fn as_move(self, subject: &dyn Watchable) -> Option<Move> {
        match self {
            Wish::Start(Goal::Step(line)) if !subject.has_steps() => Some(Move::To(line)),
            Wish::Return(spot) => Some(Move::ToLine(spot)),
            Wish::Start(_) | Wish::Mistake => None,
        }
    }
}
