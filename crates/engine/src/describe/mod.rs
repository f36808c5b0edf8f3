//! How a machine or a student's program describes itself. Everything outside the engine works from
//! a [`Moment`], and never asks what made it.

mod array;
mod call;
mod listener;
pub mod local;
mod moment;
mod name;
mod narrator;
mod value;

pub use array::{Array, CellId, Content, Holds, Indices};
pub use call::{Call, Variable};
pub use listener::{LineCounter, Listener, Note, ReadCounter, Silent};
pub use local::{Local, Number};
pub use moment::{Access, Cause, Check, Level, LineKind, Moment, Passed, Stage, State, Use};
pub use name::{Anchor, LineId, Name};
pub use narrator::Narrator;
pub use value::Value;
