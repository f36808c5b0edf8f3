//! The drawn screen as bytes, for a terminal or a file. All start from the frame that `ui` draws.

mod ansi;
mod blocks;
mod cast;
mod gif;
pub mod html;
mod page;
#[cfg(any(target_family = "wasm", test))]
mod rows;
mod text;

pub use ansi::FrameWriter;
pub use cast::cast;
pub use gif::gif;
pub use page::{PAGE, page};
#[cfg(any(target_family = "wasm", test))]
pub use rows::layers;
pub use text::text;

use crate::app::App;
use crate::drawing;
use crate::ui::{self, Frame};

/// The frame must have been drawn for a [`PAGE`].
pub fn svg(frame: &Frame) -> String {
    drawing::to_svg(&page(frame))
}

/// The screen as SVG, whatever it is shown on.
pub fn snapshot(app: &mut App, (width, height): (u16, u16)) -> String {
    let surface = std::mem::replace(&mut app.prefs.surface, PAGE);
    let picture = svg(&ui::render(app, width, height));
    app.prefs.surface = surface;
    picture
}
