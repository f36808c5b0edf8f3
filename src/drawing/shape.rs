//! Represents a picture as a list of shapes, measured in pixels from the top left corner.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::colour::Rgb;
use nqueens_text::display_width;

pub type Point = (f32, f32);

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// The shapes in drawing order, so later shapes cover earlier shapes.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle without anti-aliasing, so that no seam shows between adjacent rectangles.
    Block(Rect, Rgb),
    Fill(Path, Rgb),
    /// A stroked path and its line width. Line ends and corners are rounded.
    Stroke(Path, f32, Rgb),
    Text(Label),
}

/// A piece of text that is drawn in a monospaced font.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The left end of the text's baseline.
    pub origin: Point,
    pub size: f32,
    pub colour: Rgb,
    pub is_bold: bool,
}

impl Label {
    /// The width of one column of text, as a fraction of the font size.
    pub const ADVANCE: f32 = 0.602;
    /// The height of a digit, as a fraction of the font size.
    const DIGIT_HEIGHT: f32 = 0.73;
}

impl Shape {
    /// Returns a rectangle that contains every pixel of the shape.
    pub fn bounds(&self) -> Option<Rect> {
        // An anti-aliased edge extends into the next pixel.
        match self {
            Shape::Block(block, _) => Some(*block),
            Shape::Fill(path, _) => path.bounds().outset(1.0, 1.0),
            Shape::Stroke(path, width, _) => {
                path.bounds().outset(width / 2.0 + 1.0, width / 2.0 + 1.0)
            }
            Shape::Text(Label { text, origin: (x, y), size, .. }) => {
                let length = display_width(text) as f32 * Label::ADVANCE * size;
                Rect::from_ltrb(*x, y - size, x + length, y + size / 3.0)?.outset(2.0, 1.0)
            }
        }
    }
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Drawing {
        Drawing { width, height, shapes: Vec::new() }
    }

    pub fn add_rectangle(&mut self, (left, top): Point, (right, bottom): Point, colour: Rgb) {
        if let Some(block) = Rect::from_ltrb(left, top, right, bottom) {
            self.shapes.push(Shape::Block(block, colour));
        }
    }

    /// Adds a filled path. An empty path is passed as `None`, and adds nothing.
    pub fn fill_path(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some(path) = path {
            self.shapes.push(Shape::Fill(path, colour));
        }
    }

    pub fn stroke_path(&mut self, path: Option<Path>, width: f32, colour: Rgb) {
        if let Some(path) = path {
            self.shapes.push(Shape::Stroke(path, width, colour));
        }
    }

    pub fn add_cross(&mut self, (x, y): Point, half_size: f32, width: f32, colour: Rgb) {
        let left = x - half_size;
        let right = x + half_size;
        let top = y - half_size;
        let bottom = y + half_size;
        let arms = [((left, top), (right, bottom)), ((left, bottom), (right, top))];
        self.stroke_path(line_segments(arms), width, colour);
    }

    pub fn add_label(&mut self, label: Label) {
        self.shapes.push(Shape::Text(label));
    }

    /// Adds bold text that is centred on a point.
    pub fn add_centred_text(&mut self, text: String, (x, y): Point, size: f32, colour: Rgb) {
        let length = display_width(&text) as f32 * Label::ADVANCE * size;
        let at = (x - length / 2.0, y + Label::DIGIT_HEIGHT * size / 2.0);
        self.add_label(Label { text, origin: at, size, colour, is_bold: true });
    }

    /// Returns the bounds of each shape that appears in only one of the two drawings.
    pub fn changed_bounds(&self, other: &Drawing) -> Vec<Rect> {
        let mut rest = &other.shapes[..];
        let mut different = Vec::new();
        for shape in &self.shapes {
            if let Some(index) = rest.iter().position(|candidate| candidate == shape) {
                different.extend(&rest[..index]);
                rest = &rest[index + 1..];
            } else {
                different.push(shape);
            }
        }
        different.into_iter().chain(rest).filter_map(Shape::bounds).collect()
    }

    /// Adds another drawing on top of this drawing, with its top left corner at the given point.
    pub fn overlay(&mut self, other: &Drawing, (x, y): Point) {
        let shift = Transform::from_translate(x, y);
        let moved = |shape: &Shape| {
            Some(match shape.clone() {
                Shape::Block(block, colour) => Shape::Block(block.transform(shift)?, colour),
                Shape::Fill(path, colour) => Shape::Fill(path.transform(shift)?, colour),
                Shape::Stroke(path, width, colour) => {
                    Shape::Stroke(path.transform(shift)?, width, colour)
                }
                Shape::Text(label) => {
                    Shape::Text(Label { origin: (label.origin.0 + x, label.origin.1 + y), ..label })
                }
            })
        };
        self.shapes.extend(other.shapes.iter().filter_map(moved));
    }
}

/// Returns the point that lies a fraction of the way from one point to another.
pub fn interpolate(from: Point, to: Point, fraction: f32) -> Point {
    (from.0 + (to.0 - from.0) * fraction, from.1 + (to.1 - from.1) * fraction)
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

/// Returns a path of separate straight line segments.
pub fn line_segments(lines: impl IntoIterator<Item = (Point, Point)>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (from, to) in lines {
        path.move_to(from.0, from.1);
        path.line_to(to.0, to.1);
    }
    path.finish()
}

/// Returns the path of a rectangle with rounded corners.
pub fn rounded_rectangle((left, top): Point, (right, bottom): Point, radius: f32) -> Option<Path> {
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
