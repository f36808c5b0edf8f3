//! Converts the frame that `ui` draws into bytes for a terminal or a file.

mod animation;
mod ansi;
mod blocks;
mod cast;
mod gif;
pub mod html;
pub mod output_report;
mod page;
#[cfg(any(target_family = "wasm", test))]
mod rows;
mod text;

pub use animation::{advance_animation, record_gif};
pub use ansi::FrameWriter;
pub use cast::encode_asciicast;
#[cfg(any(target_family = "wasm", test))]
pub use page::cell_colours;
pub use page::{EXPORT_SURFACE, to_drawing};
#[cfg(any(target_family = "wasm", test))]
pub use rows::to_web_layers;
pub use text::to_plain_text;

use crate::app::{App, DisplayCapabilities, StepMotion};
use crate::drawing;
use crate::ui::{self, Frame};

/// Converts a frame to SVG. The frame must have been drawn with the display settings in
/// `EXPORT_SURFACE`.
pub fn frame_to_svg(frame: &Frame) -> String {
    drawing::to_svg(&to_drawing(frame))
}

/// Renders the app's screen as SVG. The picture has the screen's background, but does not depend on
/// the graphics capabilities of the terminal or browser that the app is running in.
pub fn screenshot_svg(app: &mut App, (width, height): (u16, u16)) -> String {
    let surface = app.prefs.surface;
    let background = surface.background.or(EXPORT_SURFACE.background);
    app.prefs.surface = DisplayCapabilities { background, ..EXPORT_SURFACE };
    // A step that is still being animated is saved as it will look at rest.
    app.motion = StepMotion::default();
    let picture = frame_to_svg(&ui::render(app, width, height));
    app.prefs.surface = surface;
    picture
}
