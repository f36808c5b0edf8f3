//! The drawn screen as bytes, for a terminal or a file.

mod ansi;
#[cfg(test)]
mod text;

pub use ansi::Painter;
#[cfg(test)]
pub use text::text;
