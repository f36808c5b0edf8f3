//! A student's program as it was saved: building it, running it within limits, and judging what it
//! prints.

mod build;
mod cause;
mod comments;
mod error;
mod intent;
mod java;
mod process;
mod running;
mod source;
pub mod timing;
mod tools;
mod tracing;
mod verdict;

pub use build::{Build, BuildFor};
pub use error::BuildError;
pub use process::Stop;
pub use source::{Language, MAX_SOURCE_BYTES, Source, words};
pub use verdict::{Judge, Judged, Verdict};
