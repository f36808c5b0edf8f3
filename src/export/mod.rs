//! The drawn screen as bytes, for a terminal or a file. All start from the buffer that `ui` fills.

mod ansi;
mod cast;
mod file;
mod gif;
mod glyphs;
pub mod html;
mod palette;
mod shapes;
mod svg;
mod text;

pub use ansi::FrameWriter;
pub use cast::cast;
pub use file::{refuse_existing, unwritable, write, write_beside};
pub use gif::gif;
pub use svg::svg;
pub use text::text;
