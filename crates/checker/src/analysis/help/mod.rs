//! Help for a program that is not right, in rungs: the smallest N that fails, the step where it shows,
//! the line to change, and the edit. Nothing is said that a run did not show.

mod board;
mod divergence;
mod explanation;
mod fix;
mod hints;
mod infinite;
mod mistake;
mod stale;
#[cfg(test)]
pub mod tests;

pub use board::is_sound;
pub use explanation::Explanation;
pub use fix::{Change, Fix, Slip};
pub use hints::{EditCount, Help, Quest, SMALL_BOARDS, SmallBoards};
pub use infinite::is_stuck;
pub use mistake::{Mistake, MistakeKind};
