//! A student's program as it was saved, and the verdict on what it prints.

mod comments;
mod intent;
mod judge;
mod ran;
mod source;
mod verdict;

pub use judge::Judge;
pub use ran::{Ending, Ran};
pub use source::{Language, MAX_SOURCE_BYTES, Source, words};
pub use verdict::{Judged, Verdict};
