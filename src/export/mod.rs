//! The drawn screen as bytes, for a terminal or a file. All start from the frame that `ui` draws.

mod ansi;
mod blocks;
mod cast;
mod gif;
pub mod html;
mod page;
mod text;

pub use ansi::FrameWriter;
pub use cast::cast;
pub use gif::gif;
pub use page::{PAGE, page};
pub use text::text;

use crate::drawing;
use crate::ui::Frame;

/// The frame must have been drawn for a [`PAGE`].
pub fn svg(frame: &Frame) -> String {
    drawing::svg(&page(frame))
}
