//! A student's own program, as far as it has been judged and traced.

mod known;
mod watching;
mod wording;

pub use known::Program;
