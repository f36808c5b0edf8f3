//! A drawing as pixels.

use std::ops::Range;

use png::{BitDepth, ColorType, Compression, Encoder};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Rect, Stroke, Transform};

use super::colour::Rgb;
use super::font::Fonts;
use super::shape::{Drawing, Shape};

/// An opaque picture.
pub struct Pixels(Pixmap);

/// A part of a drawing, in whole pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelArea {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl PixelArea {
    pub fn whole(drawing: &Drawing) -> PixelArea {
        PixelArea { columns: 0..drawing.width as usize, rows: 0..drawing.height as usize }
    }

    /// The smallest part of this area that holds all that some `changes` touch of it.
    pub fn touched_by(&self, changes: &[Rect]) -> Option<PixelArea> {
        let own = self.bounds()?;
        let inside = changes.iter().filter_map(|change| change.intersect(&own));
        let touched = inside.filter(|part| part.width() * part.height() > 0.0);
        let all = touched.reduce(|all, part| all.join(&part).unwrap_or(own))?;
        let columns = all.left() as usize..all.right().ceil() as usize;
        Some(PixelArea { columns, rows: all.top() as usize..all.bottom().ceil() as usize })
    }

    fn bounds(&self) -> Option<Rect> {
        let PixelArea { columns, rows } = self;
        Rect::from_ltrb(
            columns.start as f32,
            rows.start as f32,
            columns.end as f32,
            rows.end as f32,
        )
    }
}

impl Pixels {
    /// A part of a drawing, which must not be empty, with `zoom` times as many pixels each way.
    pub fn of(drawing: &Drawing, area: &PixelArea, zoom: u16, fonts: &Fonts) -> Pixels {
        let [width, height] =
            [&area.columns, &area.rows].map(|side| side.len() as u32 * u32::from(zoom));
        let (mut pixmap, bounds) =
            Pixmap::new(width, height).zip(area.bounds()).expect("it has a size");
        let place = Transform::from_translate(-bounds.left(), -bounds.top())
            .post_scale(zoom.into(), zoom.into());
        for shape in &drawing.shapes {
            if shape.bounds().is_some_and(|own| own.intersect(&bounds).is_some()) {
                draw(shape, place, fonts, &mut pixmap);
            }
        }
        Pixels(pixmap)
    }

    pub fn width(&self) -> usize {
        self.0.width() as usize
    }

    /// Red, green, blue and an unused byte for each pixel, row by row.
    pub fn quads(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    pub fn colours(&self) -> Vec<Rgb> {
        self.quads().iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    /// A terminal wants it `at_once`, and a file wants it small.
    pub fn png(&self, at_once: bool) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.0.width(), self.0.height());
        encoder.set_color(ColorType::Rgb);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(if at_once { Compression::Fast } else { Compression::Balanced });
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.colours().as_flattened()))
            .expect("memory takes every write");
        file
    }
}

fn draw(shape: &Shape, place: Transform, fonts: &Fonts, pixmap: &mut Pixmap) {
    let paint = |&[red, green, blue]: &Rgb| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    match shape {
        Shape::Block(block, colour) => {
            pixmap.fill_rect(*block, &Paint { anti_alias: false, ..paint(colour) }, place, None)
        }
        Shape::Fill(path, colour) => {
            pixmap.fill_path(path, &paint(colour), FillRule::Winding, place, None)
        }
        Shape::Stroke(path, width, colour) => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(path, &paint(colour), &stroke, place, None)
        }
        Shape::Text(label) => {
            for path in fonts.outlines(label) {
                pixmap.fill_path(&path, &paint(&label.colour), FillRule::Winding, place, None);
            }
        }
    }
}
