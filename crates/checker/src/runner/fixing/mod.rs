//! Finds the fix by trying it. Rules offer small edits, the trace ranks them, one build sifts them all
//! at one N, and an edit that passes is built by itself and judged like any program.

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

pub use search::search;
