//! A student's own program: grading what it printed, replaying the steps that it printed, and
//! building, running and tracing it as it is.

pub mod check;
pub mod findings;
pub mod inspection;
pub mod program;
pub mod queens;
pub mod replay;
pub mod trace;
