//! Encodes a frame's pictures as escape sequences, sending only the parts that have changed.

mod iterm;
mod kitty;
mod sixel;
#[cfg(test)]
mod tests;

use std::ops::Range;

use ratatui::layout::Rect;

use crate::drawing::{Fonts, PixelArea, RasterImage};
use crate::ui::Picture;

/// All pictures are resent in full after this many partial updates. xterm stores only sixteen
/// images. It still shows older images, but loses them when its window is covered and uncovered.
const MAX_PATCHES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Sixel,
    Kitty,
    Iterm,
}

pub struct PictureWriter {
    pub protocol: Protocol,
    /// The width and the height of a cell in pixels.
    pub cell_size: (u16, u16),
    /// tmux forwards an unknown escape sequence only if it is wrapped in a passthrough sequence.
    is_in_tmux: bool,
    fonts: Fonts<'static>,
    shown: Vec<Picture>,
    patch_count: usize,
}

impl PictureWriter {
    pub fn new(protocol: Protocol, cell_size: (u16, u16), is_in_tmux: bool) -> PictureWriter {
        let fonts = Fonts::default();
        PictureWriter { protocol, cell_size, is_in_tmux, fonts, shown: Vec::new(), patch_count: 0 }
    }

    /// Returns true if the given pictures cover exactly the same cells as the pictures on screen.
    pub fn covers_same_cells(&self, pictures: &[Picture]) -> bool {
        let shown = self.shown.iter().map(|picture| (picture.area, &picture.visible));
        shown.eq(pictures.iter().map(|picture| (picture.area, &picture.visible)))
    }

    /// Forgets the pictures on screen. Returns the escape sequence that, together with clearing the
    /// screen, removes them.
    pub fn erase(&mut self) -> String {
        let was_any_shown = !std::mem::take(&mut self.shown).is_empty();
        if was_any_shown && self.protocol == Protocol::Kitty {
            self.wrap_for_tmux(kitty::DELETE_ALL)
        } else {
            String::new()
        }
    }

    /// Returns the escape sequences that update the screen to show `pictures`. The pictures must
    /// cover the same cells as the previous pictures, unless those have been erased.
    pub fn encode(&mut self, pictures: Vec<Picture>) -> String {
        if pictures == self.shown {
            return String::new();
        }
        let mut old = std::mem::take(&mut self.shown);
        if old.is_empty() || (self.protocol == Protocol::Sixel && self.patch_count >= MAX_PATCHES) {
            old.clear();
            self.patch_count = 0;
        }
        let mut text = String::new();
        let mut image_ids = 1..;
        for (index, picture) in pictures.iter().enumerate() {
            let changes = old.get(index).map(|old| picture.drawing.changed_bounds(&old.drawing));
            for (&part, image_id) in picture.visible.iter().zip(&mut image_ids) {
                let Some(changes) = &changes else {
                    text += &self.encode_area(picture, part, image_id);
                    continue;
                };
                if let Some(changed) = self.cells_to_pixels(picture, part).changed_part(changes) {
                    // kitty replaces a whole image at a time, so the whole image is sent again
                    // rather than only its changed part.
                    let is_kitty = self.protocol == Protocol::Kitty;
                    let cells =
                        if is_kitty { part } else { self.pixels_to_cells(picture, changed) };
                    text += &self.encode_area(picture, cells, image_id);
                    self.patch_count += 1;
                }
            }
        }
        self.shown = pictures;
        text
    }

    fn pixels_to_cells(&self, picture: &Picture, changed: PixelArea) -> Rect {
        let cells = |pixels: Range<usize>, size: u16| {
            let first = pixels.start / usize::from(size);
            (first as u16, (pixels.end.div_ceil(size.into()) - first) as u16)
        };
        let (x, width) = cells(changed.columns, self.cell_size.0);
        let (y, height) = cells(changed.rows, self.cell_size.1);
        Rect::new(picture.area.x + x, picture.area.y + y, width, height)
    }

    fn cells_to_pixels(&self, picture: &Picture, cells: Rect) -> PixelArea {
        let pixels = |first: u16, count: u16, size: u16| {
            usize::from(first) * usize::from(size)..usize::from(first + count) * usize::from(size)
        };
        PixelArea {
            columns: pixels(cells.x - picture.area.x, cells.width, self.cell_size.0),
            rows: pixels(cells.y - picture.area.y, cells.height, self.cell_size.1),
        }
    }

    fn encode_area(&self, picture: &Picture, cells: Rect, image_id: usize) -> String {
        let move_cursor = |cells: Rect| format!("\x1b[{};{}H", cells.y + 1, cells.x + 1);
        let pixels = |cells| {
            RasterImage::rasterize(
                &picture.drawing,
                &self.cells_to_pixels(picture, cells),
                1,
                &self.fonts,
            )
        };
        let image = match self.protocol {
            Protocol::Kitty => {
                kitty::encode_image(&pixels(cells).encode_png(true), cells.as_size(), image_id)
            }
            Protocol::Iterm => {
                iterm::encode_image(&pixels(cells).encode_png(true), cells.as_size())
            }
            Protocol::Sixel => {
                let tile = |tile| move_cursor(tile) + &sixel::encode_image(&pixels(tile));
                return sixel::split_into_tiles(cells, self.cell_size).map(tile).collect();
            }
        };
        // The cursor is saved and restored, because tmux does not know that it has moved.
        self.wrap_for_tmux(&format!("\x1b7{}{image}\x1b8", move_cursor(cells)))
    }

    fn wrap_for_tmux(&self, text: &str) -> String {
        if self.is_in_tmux {
            format!("\x1bPtmux;{}\x1b\\", text.replace('\x1b', "\x1b\x1b"))
        } else {
            text.to_owned()
        }
    }
}
