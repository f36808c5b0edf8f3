//! Grades what a program printed. `docs/formats.md` lists the output formats that are understood.

mod alternatives;
mod boards;
mod checked;
mod chunks;
mod counts;
mod forms;
mod grade;
mod grids;
mod hints;
mod indented;
mod known_bugs;
mod normalize;
mod numbers;
mod reading;
mod remarks;
mod rulers;
#[cfg(test)]
mod tests;
mod tokens;

pub use checked::CheckedOutput;
pub use forms::OutputFormat;
pub use grade::{BadBoard, BoardMistake, ExpectedAnswer, OutputGrade};
pub use reading::ParsedOutput;

/// The most output that is read. This is enough for all the solutions of N=15 as lines of numbers,
/// or of N=14 as grids.
pub const MAX_BYTES: u64 = 256 << 20;
/// The largest N whose solutions are counted. A larger count would take longer than a check should.
pub const MAX_COUNTED_N: usize = 17;
