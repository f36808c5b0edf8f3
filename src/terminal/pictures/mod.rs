//! A frame's pictures as escape sequences: only the parts that changed.

mod iterm;
mod kitty;
mod sixel;
#[cfg(test)]
mod tests;

use std::ops::Range;

use ratatui::layout::Rect;

use crate::drawing::{Fonts, PixelArea, Pixels};
use crate::ui::Picture;

/// xterm keeps sixteen pictures. It still shows older ones, but loses them when its window is
/// uncovered, so after this many patches everything is sent afresh.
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
    pub cell: (u16, u16),
    /// tmux passes on what it does not understand only if that is wrapped.
    is_in_tmux: bool,
    fonts: Fonts<'static>,
    shown: Vec<Picture>,
    patches: usize,
}

impl PictureWriter {
    pub fn new(protocol: Protocol, cell: (u16, u16), is_in_tmux: bool) -> PictureWriter {
        let fonts = Fonts::default();
        PictureWriter { protocol, cell, is_in_tmux, fonts, shown: Vec::new(), patches: 0 }
    }

    /// True if these would cover just the cells that are covered now.
    pub fn has_same_places(&self, pictures: &[Picture]) -> bool {
        let shown = self.shown.iter().map(|picture| (picture.area, &picture.visible));
        shown.eq(pictures.iter().map(|picture| (picture.area, &picture.visible)))
    }

    /// Forgets what is shown. With a clearing of the screen, the text removes it all.
    pub fn erase(&mut self) -> String {
        let was_any_shown = !std::mem::take(&mut self.shown).is_empty();
        if was_any_shown && self.protocol == Protocol::Kitty {
            self.passed_on(kitty::DELETE_ALL)
        } else {
            String::new()
        }
    }

    /// The pictures must have the same places as the last ones, or those must have been erased.
    pub fn paint(&mut self, pictures: Vec<Picture>) -> String {
        if pictures == self.shown {
            return String::new();
        }
        let mut old = std::mem::take(&mut self.shown);
        if old.is_empty() || (self.protocol == Protocol::Sixel && self.patches >= MAX_PATCHES) {
            (old, self.patches) = (Vec::new(), 0);
        }
        let (mut text, mut numbers) = (String::new(), 1..);
        for (index, picture) in pictures.iter().enumerate() {
            let changes = old.get(index).map(|old| picture.drawing.differences(&old.drawing));
            for (&part, number) in picture.visible.iter().zip(&mut numbers) {
                let Some(changes) = &changes else {
                    text += &self.send(picture, part, number);
                    continue;
                };
                if let Some(changed) = self.pixels_of(picture, part).touched_by(changes) {
                    // kitty keeps each picture as an object, which a patch would not replace.
                    let is_kitty = self.protocol == Protocol::Kitty;
                    let cells = if is_kitty { part } else { self.cells_of(picture, changed) };
                    text += &self.send(picture, cells, number);
                    self.patches += 1;
                }
            }
        }
        self.shown = pictures;
        text
    }

    fn cells_of(&self, picture: &Picture, changed: PixelArea) -> Rect {
        let cells = |pixels: Range<usize>, size: u16| {
            let first = pixels.start / usize::from(size);
            (first as u16, (pixels.end.div_ceil(size.into()) - first) as u16)
        };
        let ((x, width), (y, height)) =
            (cells(changed.columns, self.cell.0), cells(changed.rows, self.cell.1));
        Rect::new(picture.area.x + x, picture.area.y + y, width, height)
    }

    fn pixels_of(&self, picture: &Picture, cells: Rect) -> PixelArea {
        let pixels = |first: u16, count: u16, size: u16| {
            usize::from(first) * usize::from(size)..usize::from(first + count) * usize::from(size)
        };
        PixelArea {
            columns: pixels(cells.x - picture.area.x, cells.width, self.cell.0),
            rows: pixels(cells.y - picture.area.y, cells.height, self.cell.1),
        }
    }

    fn send(&self, picture: &Picture, cells: Rect, number: usize) -> String {
        let go_to = |cells: Rect| format!("\x1b[{};{}H", cells.y + 1, cells.x + 1);
        let pixels =
            |cells| Pixels::of(&picture.drawing, &self.pixels_of(picture, cells), 1, &self.fonts);
        let image = match self.protocol {
            Protocol::Kitty => kitty::image(&pixels(cells).png(true), cells.as_size(), number),
            Protocol::Iterm => iterm::image(&pixels(cells).png(true), cells.as_size()),
            Protocol::Sixel => {
                let tile = |tile| go_to(tile) + &sixel::image(&pixels(tile));
                return sixel::tiles(cells, self.cell).map(tile).collect();
            }
        };
        // The cursor is put back, since tmux does not know that it has moved.
        self.passed_on(&format!("\x1b7{}{image}\x1b8", go_to(cells)))
    }

    fn passed_on(&self, text: &str) -> String {
        if self.is_in_tmux {
            format!("\x1bPtmux;{}\x1b\\", text.replace('\x1b', "\x1b\x1b"))
        } else {
            text.to_owned()
        }
    }
}
