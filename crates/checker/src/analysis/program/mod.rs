//! A student's program as it was saved, and the verdict on what it prints.

mod intent;
mod judge;
pub mod notebook;
mod run_result;
mod source;
mod verdict;

pub use intent::SizesInSource;
pub use judge::Judge;
pub use run_result::{
    ANSWER_MARKER, RunAtSize, RunResult, Termination, check_output, known_solution_count,
    may_be_correct,
};
pub use source::{ImportScope, Language, MAX_SOURCE_BYTES, Source};
pub use verdict::{JudgedRun, TraceVerdict, Verdict};
