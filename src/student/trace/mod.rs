//! What a tracer saw of a student's program. It is the same for every language.

mod arrays;
mod history;
mod reader;

pub use arrays::TracedArray;
pub use history::{Extent, History, Invocation, Record, Trace, Tracing};
pub use reader::Reader;
