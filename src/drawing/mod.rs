//! Turns the board, the tree and the flowchart into plain shapes, and renders those shapes as SVG or as pixels.
//! This module decides what is shown, where and in which colour, even for a terminal that can show
//! only text cells.

pub mod board;
mod colour;
pub mod flowchart;
mod font;
mod indexed;
mod palette;
mod pixels;
mod shape;
mod svg;
pub mod tree;

pub use colour::{Rgb, blend, is_dark, rgb_from_hex};
pub use font::Fonts;
pub use indexed::IndexedImage;
pub use palette::{Palette, TreePalette};
pub use pixels::{PixelArea, RasterImage};
pub use shape::{Drawing, Label, Point};
#[cfg(any(target_family = "wasm", test))]
pub use svg::css_colour;
pub use svg::{escape_xml, to_svg};
