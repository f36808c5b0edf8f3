//! The panes and bars, a file for each.

pub mod calls;
pub mod code;
pub mod data;
pub mod flow;
pub mod rules;
