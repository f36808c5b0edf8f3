//! What can be waited for, and in which direction.

use crate::engine::Square;
use crate::engine::describe::{Anchor, CellId};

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
    Line(Anchor),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunDirection {
    #[default]
    Forwards,
    Back,
}
