//! The N-Queens searches. This crate does not use terminals, files or clocks: long work is done in
//! short slices, and the caller decides how many slices to run.

mod algorithm;
mod algorithms;
mod board;
mod bug;
mod checkpoints;
mod completion;
pub mod count;
pub mod describe;
mod difference;
mod estimate;
mod event;
mod left_out;
mod machine;
mod masks;
mod measurement;
mod outline;
pub mod provenance;
mod puzzle;
mod random;
mod recording;
mod run;
pub mod samples;
mod search;
mod seek;
mod skip;
mod stats;
mod stepping;
pub mod symmetry;
#[cfg(test)]
mod tests;
mod until;

pub use algorithm::Algorithm;
pub use algorithms::Piece;
pub use board::{BoardLine, FillOrder, MAX_N, Square, attack_mask, full_mask, set_bit_indices};
pub use bug::Bug;
pub use completion::CompletionSearch;
pub use difference::{MAX_STEPS_COMPARED, first_difference};
pub use estimate::{Estimate, Estimator, Probe, RunningMean};
pub use event::{Event, RejectReasons};
pub use left_out::{LeftOutLines, RemovableLine};
use masks::AttackMasks;
pub use measurement::RunMeasurement;
pub use outline::{OutlineNode, SubtreeOutline};
pub use puzzle::Puzzle;
pub use random::Random;
pub use recording::Recording;
pub use run::Run;
pub use search::{Conflict, Search, SearchError};
pub use seek::Seeker;
pub use stats::{SearchTotals, SearchTotalsCache};
pub use stepping::{Counters, RunDirection, RunPosition, SeekGoal, SeekOutcome, StopCondition};
pub use until::RunUntil;
