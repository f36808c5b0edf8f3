//! Pictures as a looping GIF.

use std::borrow::Cow;

use ::gif::{Encoder, EncodingError, Frame, Repeat};

use crate::drawing::{Drawing, Fonts, IndexedImage, PixelArea, Pixels};

/// Browsers slow down anything faster, in hundredths of a second.
const SHORTEST_DELAY: u16 = 2;
const PAUSE_AT_END: u16 = 150;

/// The pages must all be of one size. With no time for each, they go as fast as a GIF can.
pub fn gif(
    pages: impl Iterator<Item = Drawing>,
    seconds_each: f64,
    fonts: &Fonts,
) -> Result<Vec<u8>, EncodingError> {
    let mut pages = pages.peekable();
    let (width, height) = pages.peek().map_or((0.0, 0.0), |first| (first.width, first.height));
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown: Option<Drawing> = None;
    // In hundredths of a second: the delays so far, which are whole, and what they should come to.
    let (mut written, mut due) = (0.0, 0.0);
    let each = if seconds_each > 0.0 { seconds_each * 100.0 } else { SHORTEST_DELAY.into() };
    while let Some(page) = pages.next() {
        due += each;
        let (delay, is_last) = ((due - written).round() as u16, pages.peek().is_none());
        // Frames that come too fast are left out, so that the speed holds.
        if delay < SHORTEST_DELAY && shown.is_some() && !is_last {
            continue;
        }
        let mut frame = changes(&page, shown.as_ref(), fonts);
        frame.delay = delay.max(if is_last { PAUSE_AT_END } else { SHORTEST_DELAY });
        encoder.write_frame(&frame)?;
        written += f64::from(frame.delay);
        shown = Some(page);
    }
    encoder.into_inner()
}

/// A rectangle that holds every changed pixel, with the others in it transparent.
fn changes(page: &Drawing, shown: Option<&Drawing>, fonts: &Fonts) -> Frame<'static> {
    let (whole, one_pixel) = (PixelArea::whole(page), PixelArea { columns: 0..1, rows: 0..1 });
    let area = match shown {
        Some(shown) => whole.changed_part(&page.changed_bounds(shown)).unwrap_or(one_pixel),
        None => whole,
    };
    let pixels = Pixels::rasterize(page, &area, 1, fonts);
    let IndexedImage { mut palette, runs } = IndexedImage::from_pixels(&pixels);
    let mut indices: Vec<u8> =
        runs.into_iter().flat_map(|(index, length)| std::iter::repeat_n(index, length)).collect();
    let unchanged = palette.len() as u8;
    palette.push([0; 3]);
    if let Some(old) = shown.map(|shown| Pixels::rasterize(shown, &area, 1, fonts)) {
        for (index, (new, old)) in
            indices.iter_mut().zip(pixels.rgba_pixels().iter().zip(old.rgba_pixels()))
        {
            if new == old {
                *index = unchanged;
            }
        }
    }
    Frame {
        left: area.columns.start as u16,
        top: area.rows.start as u16,
        width: area.columns.len() as u16,
        height: area.rows.len() as u16,
        transparent: Some(unchanged),
        palette: Some(palette.into_flattened()),
        buffer: Cow::Owned(indices),
        ..Frame::default()
    }
}
