//! A student's source as tree-sitter reads it, and what the five grammars have in common.

mod edits;
mod elements;
mod functions;
mod macros;
mod names;
mod tree;

pub use edits::Edits;
pub use elements::CellUse;
pub use functions::Function;
pub use macros::with_loops_expanded;
pub use names::declared;
pub use tree::{Syntax, ancestors, children, descendants, end, field, line};
