//! Parses a student's source with tree-sitter, and provides the queries that work for all five
//! languages.

#[cfg(target_family = "wasm")]
mod allocator;
mod edits;
mod elements;
mod functions;
mod macros;
mod names;
mod tree;

pub use edits::Edits;
pub use elements::ElementAccess;
pub use functions::Function;
pub use macros::with_loops_expanded;
pub use names::declared_names;
pub use tree::{
    ParsedSource, ancestors, children, code_end_offset, descendants, field, start_line,
};
