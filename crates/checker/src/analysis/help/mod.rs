//! Help for a program that is not right, in rungs: the smallest N that fails, the step where it shows,
//! the line to change, and the edit. Nothing is said that a run did not show.

mod board;
mod endless;
mod explanation;
mod fix;
mod leftover;
mod mistake;
mod parting;
mod rungs;
#[cfg(test)]
pub mod tests;

pub use board::is_sound;
pub use endless::is_stuck;
pub use explanation::Explanation;
pub use fix::{Change, Fix, Slip};
pub use mistake::{Mistake, MistakeKind};
pub use rungs::{EditCount, Help, Quest, SMALL_BOARDS, SmallBoards};
