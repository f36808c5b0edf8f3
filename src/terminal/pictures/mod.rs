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
    shown: Vec<(Picture, Pixels)>,
    patches: usize,
}

impl PictureWriter {
    pub fn new(protocol: Protocol, cell: (u16, u16), is_in_tmux: bool) -> PictureWriter {
        let fonts = Fonts::default();
        PictureWriter { protocol, cell, is_in_tmux, fonts, shown: Vec::new(), patches: 0 }
    }

    /// True if these would cover just the cells that are covered now.
    pub fn has_same_places(&self, pictures: &[Picture]) -> bool {
        let shown = self.shown.iter().map(|(picture, _)| (picture.area, &picture.visible));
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
        let mut old = std::mem::take(&mut self.shown);
        let has_changed = !old.iter().map(|(picture, _)| picture).eq(&pictures);
        if has_changed && self.protocol == Protocol::Sixel && self.patches >= MAX_PATCHES {
            old.clear();
        }
        if old.is_empty() {
            self.patches = 0;
        }
        let (mut old, mut text, mut number) = (old.into_iter(), String::new(), 0);
        for picture in pictures {
            let numbers = number + 1..;
            number += picture.visible.len();
            let before = match old.next() {
                Some(same) if same.0 == picture => {
                    self.shown.push(same);
                    continue;
                }
                other => other.map(|(_, pixels)| pixels),
            };
            let pixels = Pixels::of(&picture.drawing, 1.0, &self.fonts);
            for (number, &part) in numbers.zip(&picture.visible) {
                if let Some(cells) = self.to_send(&picture, part, &pixels, before.as_ref()) {
                    text += &self.send(&pixels, &picture, cells, number);
                    self.patches += usize::from(before.is_some());
                }
            }
            self.shown.push((picture, pixels));
        }
        text
    }

    /// The cells of a visible part that have to be sent.
    fn to_send(
        &self,
        picture: &Picture,
        part: Rect,
        new: &Pixels,
        old: Option<&Pixels>,
    ) -> Option<Rect> {
        let Some(old) = old else { return Some(part) };
        let changed = new.changed_since(old, &self.pixels_of(picture, part))?;
        // kitty keeps each picture as an object, which a patch would not replace.
        if self.protocol == Protocol::Kitty {
            return Some(part);
        }
        let cells = |pixels: Range<usize>, size: u16| {
            let first = pixels.start / usize::from(size);
            (first as u16, (pixels.end.div_ceil(size.into()) - first) as u16)
        };
        let ((x, width), (y, height)) =
            (cells(changed.columns, self.cell.0), cells(changed.rows, self.cell.1));
        Some(Rect::new(picture.area.x + x, picture.area.y + y, width, height))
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

    fn send(&self, pixels: &Pixels, picture: &Picture, cells: Rect, number: usize) -> String {
        let go_to = |cells: Rect| format!("\x1b[{};{}H", cells.y + 1, cells.x + 1);
        let png = || pixels.png(&self.pixels_of(picture, cells), true);
        let image = match self.protocol {
            Protocol::Kitty => kitty::image(&png(), cells.as_size(), number),
            Protocol::Iterm => iterm::image(&png(), cells.as_size()),
            Protocol::Sixel => {
                let tile =
                    |tile| go_to(tile) + &sixel::image(pixels, &self.pixels_of(picture, tile));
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
