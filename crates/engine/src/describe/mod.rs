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

pub use array::{ArrayKind, ArrayLayout, ArraySnapshot, ElementId, ElementValue};
pub use call::{Call, Variable};
pub use listener::{LineCounter, ReadCounter, SilentListener, TraceItem, TraceListener};
pub use local::{ReportedVariable, Scalar};
pub use name::{Anchor, InlineIdentifier, LineId};
pub use snapshot::{
    AccessKind, ArrayElementAccess, AttackCheck, ExecutedLine, FlowchartStage, LevelProgress,
    LineKind, MachineState, RejectionCause, Snapshot,
};
pub use snapshot_builder::SnapshotBuilder;
pub use value::Value;
