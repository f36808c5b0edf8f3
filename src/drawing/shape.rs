//! A picture as a list of shapes, measured in pixels from its top left corner.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::colour::Rgb;
use nqueens_text::width;

pub type Point = (f32, f32);

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// Later ones lie over earlier ones.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Its edges are not smoothed, so that neighbours show no seam.
    Block(Rect, Rgb),
    Fill(Path, Rgb),
    /// With its width. Ends and corners are round.
    Stroke(Path, f32, Rgb),
    Text(Label),
}

/// Text in a monospaced font.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The left end of its baseline.
    pub at: Point,
    pub size: f32,
    pub colour: Rgb,
    pub is_bold: bool,
}

impl Label {
    /// The width of a column, and the height of a digit, as parts of the font's size.
    pub const ADVANCE: f32 = 0.602;
    const DIGIT_HEIGHT: f32 = 0.73;
}

impl Shape {
    /// It draws nothing outside this.
    pub fn bounds(&self) -> Option<Rect> {
        // A smooth edge reaches into the next pixel.
        match self {
            Shape::Block(block, _) => Some(*block),
            Shape::Fill(path, _) => path.bounds().outset(1.0, 1.0),
            Shape::Stroke(path, width, _) => {
                path.bounds().outset(width / 2.0 + 1.0, width / 2.0 + 1.0)
            }
            Shape::Text(Label { text, at: (x, y), size, .. }) => {
                let length = width(text) as f32 * Label::ADVANCE * size;
                Rect::from_ltrb(*x, y - size, x + length, y + size / 3.0)?.outset(2.0, 1.0)
            }
        }
    }
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Drawing {
        Drawing { width, height, shapes: Vec::new() }
    }

    pub fn block(&mut self, (left, top): Point, (right, bottom): Point, colour: Rgb) {
        let block = Rect::from_ltrb(left, top, right, bottom);
        self.shapes.extend(block.map(|block| Shape::Block(block, colour)));
    }

    /// A path with no extent is `None`, and draws nothing.
    pub fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        self.shapes.extend(path.map(|path| Shape::Fill(path, colour)));
    }

    pub fn stroke(&mut self, path: Option<Path>, width: f32, colour: Rgb) {
        self.shapes.extend(path.map(|path| Shape::Stroke(path, width, colour)));
    }

    pub fn cross(&mut self, (x, y): Point, reach: f32, width: f32, colour: Rgb) {
        let (left, right, top, bottom) = (x - reach, x + reach, y - reach, y + reach);
        let arms = [((left, top), (right, bottom)), ((left, bottom), (right, top))];
        self.stroke(segments(arms), width, colour);
    }

    pub fn label(&mut self, label: Label) {
        self.shapes.push(Shape::Text(label));
    }

    /// Bold text with its middle at a point.
    pub fn caption(&mut self, text: String, (x, y): Point, size: f32, colour: Rgb) {
        let length = width(&text) as f32 * Label::ADVANCE * size;
        let at = (x - length / 2.0, y + Label::DIGIT_HEIGHT * size / 2.0);
        self.label(Label { text, at, size, colour, is_bold: true });
    }

    /// The bounds of each shape that only one of two drawings has.
    pub fn differences(&self, other: &Drawing) -> Vec<Rect> {
        let (mut rest, mut different) = (&other.shapes[..], Vec::new());
        for shape in &self.shapes {
            if let Some(index) = rest.iter().position(|same| same == shape) {
                different.extend(&rest[..index]);
                rest = &rest[index + 1..];
            } else {
                different.push(shape);
            }
        }
        different.into_iter().chain(rest).filter_map(Shape::bounds).collect()
    }

    /// Lays another drawing over this one, with its corner at a point.
    pub fn insert(&mut self, other: &Drawing, (x, y): Point) {
        let shift = Transform::from_translate(x, y);
        let moved = |shape: &Shape| {
            Some(match shape.clone() {
                Shape::Block(block, colour) => Shape::Block(block.transform(shift)?, colour),
                Shape::Fill(path, colour) => Shape::Fill(path.transform(shift)?, colour),
                Shape::Stroke(path, width, colour) => {
                    Shape::Stroke(path.transform(shift)?, width, colour)
                }
                Shape::Text(label) => {
                    Shape::Text(Label { at: (label.at.0 + x, label.at.1 + y), ..label })
                }
            })
        };
        self.shapes.extend(other.shapes.iter().filter_map(moved));
    }
}

pub fn circle((x, y): Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

pub fn polygon(corners: &[Point]) -> Option<Path> {
    let (&(x, y), rest) = corners.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    path.close();
    path.finish()
}

/// Straight lines that need not meet.
pub fn segments(lines: impl IntoIterator<Item = (Point, Point)>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (from, to) in lines {
        path.move_to(from.0, from.1);
        path.line_to(to.0, to.1);
    }
    path.finish()
}

/// A rectangle with round corners.
pub fn rounded((left, top): Point, (right, bottom): Point, radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish()
}
