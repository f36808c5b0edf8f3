//! Encodes drawings as a looping GIF.

use std::borrow::Cow;

use ::gif::{Encoder, EncodingError, Frame, Repeat};

use crate::drawing::{Drawing, Fonts, IndexedImage, PixelArea, RasterImage};

/// The minimum frame delay, in hundredths of a second. Browsers slow down any faster animation.
const MIN_DELAY: u16 = 2;
/// How long the last frame is shown, in hundredths of a second.
const LAST_FRAME_DELAY: u16 = 150;

/// Writes a GIF one drawing at a time. The drawings must all have the same size.
pub struct GifWriter<'a> {
    encoder: Encoder<Vec<u8>>,
    fonts: &'a Fonts<'a>,
    previous: Option<Drawing>,
    /// Delays are whole hundredths of a second. This is how far their sum lags behind the exact
    /// time, which keeps rounding errors from adding up.
    time_owed: f64,
}

impl<'a> GifWriter<'a> {
    /// Starts a GIF that has the size of `sample`.
    pub fn new(sample: &Drawing, fonts: &'a Fonts) -> Result<GifWriter<'a>, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), sample.width as u16, sample.height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(GifWriter { encoder, fonts, previous: None, time_owed: 0.0 })
    }

    /// Adds a drawing that is shown for some seconds. Zero means as briefly as a GIF can.
    pub fn add(&mut self, drawing: Drawing, seconds: f64) -> Result<(), EncodingError> {
        self.time_owed += if seconds > 0.0 { seconds * 100.0 } else { MIN_DELAY.into() };
        let delay = self.time_owed.round() as u16;
        // Drop frames that would be too short, so that the animation keeps the requested speed.
        if delay < MIN_DELAY && self.previous.is_some() {
            return Ok(());
        }
        self.write(drawing, delay.max(MIN_DELAY))
    }

    /// Adds the last drawing, which stays for a moment before the GIF repeats.
    pub fn finish(mut self, drawing: Drawing, seconds: f64) -> Result<Vec<u8>, EncodingError> {
        let delay = (self.time_owed + seconds * 100.0).round() as u16;
        self.write(drawing, delay.max(LAST_FRAME_DELAY))?;
        self.encoder.into_inner()
    }

    fn write(&mut self, drawing: Drawing, delay: u16) -> Result<(), EncodingError> {
        let mut frame = frame_of_changed_pixels(&drawing, self.previous.as_ref(), self.fonts);
        frame.delay = delay;
        self.time_owed -= f64::from(delay);
        self.previous = Some(drawing);
        self.encoder.write_frame(&frame)
    }
}

/// Returns a GIF frame that covers every changed pixel. Its unchanged pixels are transparent.
fn frame_of_changed_pixels(
    drawing: &Drawing,
    previous: Option<&Drawing>,
    fonts: &Fonts,
) -> Frame<'static> {
    let whole = PixelArea::whole(drawing);
    let one_pixel = PixelArea { columns: 0..1, rows: 0..1 };
    let area = match previous {
        Some(previous) => {
            whole.changed_part(&drawing.changed_bounds(previous)).unwrap_or(one_pixel)
        }
        None => whole,
    };
    let pixels = RasterImage::rasterize(drawing, &area, 1, fonts);
    let IndexedImage { mut palette, runs } = IndexedImage::from_pixels(&pixels);
    let mut indices: Vec<u8> =
        runs.into_iter().flat_map(|(index, length)| std::iter::repeat_n(index, length)).collect();
    let transparent_index = palette.len() as u8;
    palette.push([0; 3]);
    if let Some(old) = previous.map(|previous| RasterImage::rasterize(previous, &area, 1, fonts)) {
        for (index, (new, old)) in
            indices.iter_mut().zip(pixels.rgba_pixels().iter().zip(old.rgba_pixels()))
        {
            if new == old {
                *index = transparent_index;
            }
        }
    }
    Frame {
        left: area.columns.start as u16,
        top: area.rows.start as u16,
        width: area.columns.len() as u16,
        height: area.rows.len() as u16,
        transparent: Some(transparent_index),
        palette: Some(palette.into_flattened()),
        buffer: Cow::Owned(indices),
        ..Frame::default()
    }
}
