//! The search itself. Nothing here knows of terminals, files or clocks: long work is done in
//! short slices, and the caller decides how many.

pub mod algorithms;
mod board;
mod checkpoints;
mod completion;
pub mod count;
mod difference;
mod event;
mod puzzle;
mod run;
mod search;
mod seek;
mod stats;
mod survey;
pub mod symmetry;
#[cfg(test)]
pub mod tests;
mod tree;

pub use board::{Line, MAX_N, Order, Square, attack_mask, choices, full_mask};
pub use completion::Completion;
pub use difference::{STEPS_COMPARED, first_difference};
pub use event::{Event, Reasons};
pub use puzzle::{Puzzle, SearchError};
pub use run::{Counters, Goal, Outcome, Run};
pub use search::{Algorithm, Bug, Clash, Search};
pub use seek::Seeker;
pub use stats::{Stats, StatsCache};
pub use survey::Survey;
pub use tree::Tree;
