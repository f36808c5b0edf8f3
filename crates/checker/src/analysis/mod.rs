//! Interprets a student's output, printed steps and trace. Nothing in this module runs a program.

pub mod audit;
pub mod check;
pub mod describing;
pub mod findings;
pub mod help;
pub mod news;
pub mod program;
pub mod queens;
pub mod replay;
pub mod search_kind;
pub mod trace;
