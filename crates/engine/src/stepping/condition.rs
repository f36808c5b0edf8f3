//! The conditions that a run can stop at, and the directions in which it can run.

use crate::Square;
use crate::describe::{ElementId, LineId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopCondition {
    /// Stops when a call starts looping over the squares of this row or column (its level).
    Level(usize),
    Queen(Square),
    /// Stops when this array element changes its value.
    Change(ElementId),
    /// `Call` stops when a call is made at this depth, and `Return` when such a call returns.
    Call(usize),
    Return(usize),
    Line(LineId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunDirection {
    #[default]
    Forwards,
    Back,
}
