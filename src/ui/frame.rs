//! One drawn screen: its cells, and the pictures that lie over some of them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::drawing::Drawing;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub buffer: Buffer,
    pub pictures: Vec<Picture>,
    /// The box that is open over the screen, if one is.
    pub popup: Option<Rect>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub area: Rect,
    /// As many pixels large as the area.
    pub drawing: Drawing,
    /// The parts of the area that nothing covers.
    pub visible: Vec<Rect>,
}

impl Frame {
    /// An empty one.
    pub fn new(area: Rect) -> Frame {
        Frame { buffer: Buffer::empty(area), ..Frame::default() }
    }

    /// The area must lie within the frame.
    pub fn add(&mut self, area: Rect, drawing: Drawing) {
        self.cover(area);
        self.pictures.push(Picture { area, drawing, visible: vec![area] });
    }

    /// True if a picture is seen at a cell, and not what the buffer has there.
    pub fn is_picture(&self, at: Position) -> bool {
        self.pictures.iter().flat_map(|picture| &picture.visible).any(|part| part.contains(at))
    }

    /// Takes an area away from the pictures so far, for text or another picture.
    pub fn cover(&mut self, area: Rect) {
        for picture in &mut self.pictures {
            picture.visible =
                picture.visible.iter().flat_map(|&part| outside(part, area)).collect();
        }
        self.pictures.retain(|picture| !picture.visible.is_empty());
    }
}

/// What is left of `part` above, beside and below a hole.
fn outside(part: Rect, hole: Rect) -> Vec<Rect> {
    let hole = part.intersection(hole);
    if hole.is_empty() {
        return vec![part];
    }
    let pieces = [
        Rect { height: hole.y - part.y, ..part },
        Rect { x: part.x, width: hole.x - part.x, ..hole },
        Rect { x: hole.right(), width: part.right() - hole.right(), ..hole },
        Rect { y: hole.bottom(), height: part.bottom() - hole.bottom(), ..part },
    ];
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
}
