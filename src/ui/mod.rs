//! Draws the app into a buffer. Drawing never changes the app, so a step looks the same however the
//! user reached that step.

mod ascii;
mod box_lines;
mod context;
#[cfg(any(target_family = "wasm", test))]
pub mod document;
mod frame;
mod layout;
mod mouse;
mod pane;
mod picture;
mod plan;
mod screen;
mod scroll;
mod shown;
#[cfg(any(target_family = "wasm", test))]
mod spoken;
#[cfg(test)]
pub mod tests;
mod theme;
mod widgets;

pub use frame::{Frame, Picture};
pub use mouse::{resolve_click, resolve_wheel};
pub use picture::{ExportTarget, code_listing_height, render, step_explanation};
