//! A student's program as it was saved, and the verdict on what it prints.

mod intent;
mod judge;
pub mod notebook;
mod ran;
mod source;
mod verdict;

pub use intent::Sizes;
pub use judge::Judge;
pub use ran::{ANSWER_MARK, Ending, Ran, RunAtSize, check_output, known_total, may_be_right};
pub use source::{ImportScope, Language, MAX_SOURCE_BYTES, Source};
pub use verdict::{Judged, Verdict};
