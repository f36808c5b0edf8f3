//! Finds a fix by trying candidate edits. Rules propose small edits, and the trace ranks them. The
//! candidates are built and run in batches at a single N. A candidate that passes is then built
//! separately and judged like any other program.

mod batch;
mod candidate;
mod confirming;
mod context;
mod harmless;
mod inventory;
mod ranking;
mod rules;
mod search;
mod statements;

pub use search::search_for_fix;
