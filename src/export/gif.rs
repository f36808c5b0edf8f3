//! Encodes drawings as a looping GIF.

use std::borrow::Cow;

use ::gif::{Encoder, EncodingError, Frame, Repeat};

use crate::drawing::{Drawing, Fonts, IndexedImage, PixelArea, RasterImage};

/// The minimum frame delay, in hundredths of a second. Browsers slow down any faster animation.
const MIN_DELAY: u16 = 2;
/// How long the last frame is shown, in hundredths of a second.
const LAST_FRAME_DELAY: u16 = 150;

/// Encodes drawings, which must all have the same size, as a GIF. If `seconds_per_frame` is zero,
/// the animation plays as fast as a GIF can.
pub fn encode_gif(
    drawings: impl Iterator<Item = Drawing>,
    seconds_per_frame: f64,
    fonts: &Fonts,
) -> Result<Vec<u8>, EncodingError> {
    let mut drawings = drawings.peekable();
    let (width, height) = drawings.peek().map_or((0.0, 0.0), |first| (first.width, first.height));
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut previous: Option<Drawing> = None;
    // Delays are whole hundredths of a second. Tracking both their sum and the exact time keeps
    // rounding errors from adding up.
    let mut total_delay = 0.0;
    let mut exact_time = 0.0;
    let exact_delay =
        if seconds_per_frame > 0.0 { seconds_per_frame * 100.0 } else { MIN_DELAY.into() };
    while let Some(drawing) = drawings.next() {
        exact_time += exact_delay;
        let delay = (exact_time - total_delay).round() as u16;
        let is_last = drawings.peek().is_none();
        // Drop frames that would be too short, so that the animation keeps the requested speed.
        if delay < MIN_DELAY && previous.is_some() && !is_last {
            continue;
        }
        let mut frame = frame_of_changed_pixels(&drawing, previous.as_ref(), fonts);
        frame.delay = delay.max(if is_last { LAST_FRAME_DELAY } else { MIN_DELAY });
        encoder.write_frame(&frame)?;
        total_delay += f64::from(frame.delay);
        previous = Some(drawing);
    }
    encoder.into_inner()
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
