//! What can be waited for, and in which direction.

use crate::Square;
use crate::describe::{CellId, LineId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// A call starts its loop over this level.
    Level(usize),
    Queen(Square),
    /// The cell gets another value.
    Change(CellId),
    /// A call is made at this depth, or one returns from it.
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
