//! A student's own program: grading what it printed, and replaying its steps.
//! The readers take decoded text, and say what is wrong by its line.

pub mod check;
pub mod replay;
