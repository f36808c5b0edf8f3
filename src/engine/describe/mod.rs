//! How a machine describes itself. Everything outside the engine works from a [`Moment`], and
//! never asks which algorithm made it.

mod array;
mod call;
mod listener;
mod moment;
mod narrator;

pub use array::{Array, CellId, Content, Holds};
pub use call::{Anchor, Call, Number, Variable};
pub use listener::{LineCounter, Listener, Note, ReadCounter, Silent};
pub use moment::{Access, Cause, Check, Level, LineKind, Moment, Passed, Stage, State, Use};
pub use narrator::Narrator;
