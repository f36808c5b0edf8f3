//! A student's program as it was saved, and the verdict on what it prints.

mod intent;
mod judge;
pub mod notebook;
mod ran;
mod source;
mod verdict;

pub use intent::SizesInSource;
pub use judge::Judge;
pub use ran::{
    ANSWER_MARKER, RunAtSize, RunResult, Termination, check_output, known_total, may_be_correct,
};
pub use source::{ImportScope, Language, MAX_SOURCE_BYTES, Source};
pub use verdict::{JudgedRun, Verdict};
