//! This module represents a student's program, as far as the program has been judged and traced.

mod known;
mod watching;
mod wording;

pub use known::Program;
