//! Defines a rendered screen, which consists of text cells and the images that cover some cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::drawing::{Drawing, Rgb};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub buffer: Buffer,
    pub pictures: Vec<Picture>,
    /// This is the colour behind the cells that have no background of their own, if it is known.
    pub background: Option<Rgb>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub area: Rect,
    /// The drawing has the same size in pixels as the picture's area.
    pub drawing: Drawing,
    /// These parts of the picture are not covered by a popup or by another picture.
    pub visible: Vec<Rect>,
}

impl Frame {
    /// Creates an empty frame.
    pub fn new(area: Rect) -> Frame {
        Frame { buffer: Buffer::empty(area), ..Frame::default() }
    }

    /// Adds a picture on top of the earlier pictures. The area must lie within the frame.
    pub fn add_picture(&mut self, area: Rect, drawing: Drawing) {
        self.hide_pictures_in(area);
        self.pictures.push(Picture { area, drawing, visible: vec![area] });
    }

    /// Returns true if a picture hides the text cell at this position.
    pub fn has_picture_at(&self, at: Position) -> bool {
        self.pictures.iter().flat_map(|picture| &picture.visible).any(|part| part.contains(at))
    }

    /// Hides the existing pictures within an area, to make room for text or for another picture.
    pub fn hide_pictures_in(&mut self, area: Rect) {
        for picture in &mut self.pictures {
            picture.visible =
                picture.visible.iter().flat_map(|&part| subtract_rect(part, area)).collect();
        }
        self.pictures.retain(|picture| !picture.visible.is_empty());
    }
}

/// Returns the rectangles that remain of `part` after `hole` is cut out.
fn subtract_rect(part: Rect, hole: Rect) -> Vec<Rect> {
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
