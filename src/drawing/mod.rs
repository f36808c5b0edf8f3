//! The board and the tree as plain shapes, and those shapes as SVG and as pixels. What is shown,
//! where and in which colour is decided here, also for a terminal that has only cells.

pub mod board;
mod colour;
mod font;
mod indexed;
mod palette;
mod pixels;
mod shape;
mod svg;
pub mod tree;

pub use colour::{Rgb, hex, is_dark, mix};
pub use font::Fonts;
pub use indexed::Indexed;
pub use palette::{Palette, TreePalette};
pub use pixels::{PixelArea, Pixels};
pub use shape::{Drawing, Label, Point};
#[cfg(any(target_family = "wasm", test))]
pub use svg::paint;
pub use svg::{escaped, svg};
