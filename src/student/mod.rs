//! A student's own program: grading what it printed, replaying the steps that it printed, and
//! building, running and tracing it as it is.

pub mod check;
pub mod describing;
pub mod findings;
pub mod follower;
pub mod inspection;
pub mod news;
pub mod program;
pub mod queens;
pub mod replay;
pub mod trace;
