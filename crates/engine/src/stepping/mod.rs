//! The loops that step a machine of any type, the records that they keep, and the conditions that
//! stop them. Nothing here depends on a particular algorithm.

mod any_machine;
mod breakpoint;
mod condition;
mod counters;
mod goal;
mod position;
mod run_record;
mod tree;

pub use any_machine::AnyMachine;
pub use breakpoint::Breakpoint;
pub use condition::{RunDirection, StopCondition};
pub use counters::Counters;
pub use goal::{SeekGoal, SeekOutcome};
pub use position::RunPosition;
pub use run_record::RunRecord;
pub use tree::{ExploredTree, Subtree};
