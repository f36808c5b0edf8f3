//! Rasterizes a drawing into pixels.

use std::ops::Range;

use png::{BitDepth, ColorType, Compression, Encoder};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, Rect, Stroke, Transform};

use super::colour::Rgb;
use super::font::Fonts;
use super::shape::{Drawing, Shape};

/// A raster image without transparency.
pub struct RasterImage(Pixmap);

/// A rectangular part of a drawing, measured in whole pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelArea {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl PixelArea {
    pub fn whole(drawing: &Drawing) -> PixelArea {
        PixelArea { columns: 0..drawing.width as usize, rows: 0..drawing.height as usize }
    }

    /// Returns the bounding box of the parts of `changes` that lie inside this area, or `None` if
    /// no change overlaps the area.
    pub fn changed_part(&self, changes: &[Rect]) -> Option<PixelArea> {
        let area_bounds = self.bounds()?;
        let inside = changes.iter().filter_map(|change| change.intersect(&area_bounds));
        let touched = inside.filter(|part| part.width() * part.height() > 0.0);
        let union = touched.reduce(|union, part| union.join(&part).unwrap_or(area_bounds))?;
        let columns = union.left() as usize..union.right().ceil() as usize;
        Some(PixelArea { columns, rows: union.top() as usize..union.bottom().ceil() as usize })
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

impl RasterImage {
    /// Rasterizes an area of a drawing, scaled up by `zoom`. The area must not be empty.
    pub fn rasterize(drawing: &Drawing, area: &PixelArea, zoom: u16, fonts: &Fonts) -> RasterImage {
        let [width, height] =
            [&area.columns, &area.rows].map(|side| side.len() as u32 * u32::from(zoom));
        let mut pixmap = Pixmap::new(width, height).expect("the area is not empty");
        let bounds = area.bounds().expect("the area is not empty");
        let transform = Transform::from_translate(-bounds.left(), -bounds.top())
            .post_scale(zoom.into(), zoom.into());
        for shape in &drawing.shapes {
            if shape.bounds().is_some_and(|shape_bounds| shape_bounds.intersect(&bounds).is_some())
            {
                draw_shape(shape, transform, fonts, &mut pixmap);
            }
        }
        RasterImage(pixmap)
    }

    pub fn width(&self) -> usize {
        self.0.width() as usize
    }

    /// Returns four bytes for each pixel, row by row: red, green, blue and an unused alpha byte.
    pub fn rgba_pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    pub fn rgb_pixels(&self) -> Vec<Rgb> {
        self.rgba_pixels().iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }

    /// Encodes the image as a PNG. `prefer_speed` gives faster encoding but a larger result, which
    /// suits a terminal rather than a saved file.
    pub fn encode_png(&self, prefer_speed: bool) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.0.width(), self.0.height());
        encoder.set_color(ColorType::Rgb);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(if prefer_speed {
            Compression::Fast
        } else {
            Compression::Balanced
        });
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.rgb_pixels().as_flattened()))
            .expect("writing to memory cannot fail");
        file
    }
}

fn draw_shape(shape: &Shape, transform: Transform, fonts: &Fonts, pixmap: &mut Pixmap) {
    let paint = |&[red, green, blue]: &Rgb| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    match shape {
        Shape::Block(block, colour) => {
            pixmap.fill_rect(*block, &Paint { anti_alias: false, ..paint(colour) }, transform, None)
        }
        Shape::Fill(path, colour) => {
            pixmap.fill_path(path, &paint(colour), FillRule::Winding, transform, None)
        }
        Shape::Stroke(path, width, colour) => {
            let stroke = Stroke {
                width: *width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(path, &paint(colour), &stroke, transform, None)
        }
        Shape::Text(label) => {
            for path in fonts.label_outlines(label) {
                pixmap.fill_path(&path, &paint(&label.colour), FillRule::Winding, transform, None);
            }
        }
    }
}
