//! What a tracer recorded of a student's program, in a form that is the same for every language.

mod arrays;
mod elements;
mod history;
mod reader;
mod statements;
mod threads;

pub use arrays::TracedArray;
pub use elements::{UsedCell, max_rows};
pub use history::{Extent, History, Record, Trace, Tracing};
pub use reader::Reader;
pub use statements::{Role, StatementId};
