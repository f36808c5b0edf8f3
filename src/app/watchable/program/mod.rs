//! This module holds what is known so far about a student's program: its verdict, trace and fix.

mod messages;
mod state;
mod watching;

pub use state::WatchedProgram;
