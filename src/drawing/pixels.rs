//! A drawing as pixels.

use std::ops::Range;

use png::{BitDepth, ColorType, Compression, Encoder};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::colour::Rgb;
use super::font::Fonts;
use super::shape::{Drawing, Shape};

/// An opaque picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and an unused byte for each pixel, row by row.
    bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelArea {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Pixels {
    /// At `zoom` times the drawing's own size.
    pub fn of(drawing: &Drawing, zoom: f32, fonts: &Fonts) -> Pixels {
        let [width, height] =
            [drawing.width, drawing.height].map(|length| (length * zoom).round().max(1.0) as u32);
        let mut pixmap = Pixmap::new(width, height).expect("no side is 0, or billions");
        for shape in &drawing.shapes {
            draw(shape, Transform::from_scale(zoom, zoom), fonts, &mut pixmap);
        }
        Pixels { width: width as usize, height: height as usize, bytes: pixmap.take() }
    }

    pub fn area(&self) -> PixelArea {
        PixelArea { columns: 0..self.width, rows: 0..self.height }
    }

    /// The colours of an area, row by row.
    pub fn colours(&self, area: &PixelArea) -> impl Iterator<Item = Rgb> {
        let rows = area.rows.clone().map(|y| self.row(y, &area.columns));
        rows.flatten().map(|&[red, green, blue, _]| [red, green, blue])
    }

    /// The smallest part of `area` that holds every pixel which differs from an `old` picture of
    /// the same size.
    pub fn changed_since(&self, old: &Pixels, area: &PixelArea) -> Option<PixelArea> {
        let mut changed: Option<PixelArea> = None;
        for y in area.rows.clone() {
            let (new, old) = (self.row(y, &area.columns), old.row(y, &area.columns));
            if new == old {
                continue;
            }
            let differs = |&x: &usize| new[x] != old[x];
            let left = area.columns.start + (0..new.len()).find(differs)?;
            let right = area.columns.start + (0..new.len()).rfind(differs)? + 1;
            let known = changed.get_or_insert(PixelArea { columns: left..right, rows: y..y });
            known.columns = known.columns.start.min(left)..known.columns.end.max(right);
            known.rows.end = y + 1;
        }
        changed
    }

    /// A terminal wants it `at_once`, and a file wants it small.
    pub fn png(&self, area: &PixelArea, at_once: bool) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder =
            Encoder::new(&mut file, area.columns.len() as u32, area.rows.len() as u32);
        encoder.set_color(ColorType::Rgb);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(if at_once { Compression::Fast } else { Compression::Balanced });
        let colours: Vec<Rgb> = self.colours(area).collect();
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(colours.as_flattened()))
            .expect("the area is not empty, and memory takes every write");
        file
    }

    fn row(&self, y: usize, columns: &Range<usize>) -> &[[u8; 4]] {
        &self.bytes.as_chunks().0[y * self.width..][columns.clone()]
    }
}

fn draw(shape: &Shape, zoom: Transform, fonts: &Fonts, pixmap: &mut Pixmap) {
    let paint = |&[red, green, blue]: &Rgb| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    match shape {
        Shape::Block(block, colour) => {
            pixmap.fill_rect(*block, &Paint { anti_alias: false, ..paint(colour) }, zoom, None)
        }
        Shape::Fill(path, colour) => {
            pixmap.fill_path(path, &paint(colour), FillRule::Winding, zoom, None)
        }
        Shape::Stroke(path, width, colour) => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(path, &paint(colour), &stroke, zoom, None)
        }
        Shape::Text(label) => {
            for path in fonts.outlines(label) {
                pixmap.fill_path(&path, &paint(&label.colour), FillRule::Winding, zoom, None);
            }
        }
    }
}
