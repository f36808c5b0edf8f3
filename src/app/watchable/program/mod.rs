//! This module represents a student's program, as far as the program has been judged and traced.

mod messages;
mod state;
mod watching;

pub use state::Program;
