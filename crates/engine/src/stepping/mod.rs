//! The loops that step a machine of any type, the records that they keep, and the conditions that
//! stop them. Nothing here depends on a particular algorithm.

mod any_machine;
mod condition;
mod counters;
mod goal;
mod lookout;
mod spot;
mod tally;
mod tree;

pub use any_machine::AnyMachine;
pub use condition::{RunDirection, Until};
pub use counters::Counters;
pub use goal::{Goal, Outcome};
pub use lookout::Breakpoint;
pub use spot::Spot;
pub use tally::RunRecord;
pub use tree::{Subtree, Tree};
