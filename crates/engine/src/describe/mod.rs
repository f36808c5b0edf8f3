//! The description of a running machine or student's program. Code outside the engine works from
//! these snapshots, and never asks which algorithm or program produced them.

mod array;
mod call;
mod listener;
pub mod local;
mod name;
mod snapshot;
mod snapshot_builder;
mod value;

pub use array::{Array, ArrayKind, ArrayLayout, ElementId, ElementValue};
pub use call::{Call, Variable};
pub use listener::{LineCounter, Listener, ReadCounter, SilentListener, TraceItem};
pub use local::{Local, Scalar};
pub use name::{Anchor, LineId, Name};
pub use snapshot::{
    Access, AccessKind, Check, ExecutedLine, LevelProgress, LineKind, RejectionCause, Snapshot,
    Stage, State,
};
pub use snapshot_builder::SnapshotBuilder;
pub use value::Value;
