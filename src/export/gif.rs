//! Pictures as a looping GIF.

use std::borrow::Cow;

use ::gif::{Encoder, EncodingError, Frame, Repeat};

use crate::drawing::{Drawing, Fonts, Indexed, PixelArea, Pixels};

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
    let mut shown: Option<Pixels> = None;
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
        let pixels = Pixels::of(&page, 1.0, fonts);
        let mut frame = changes(&pixels, shown.as_ref());
        frame.delay = delay.max(if is_last { PAUSE_AT_END } else { SHORTEST_DELAY });
        encoder.write_frame(&frame)?;
        written += f64::from(frame.delay);
        shown = Some(pixels);
    }
    encoder.into_inner()
}

/// The smallest rectangle that holds every changed pixel, with the others in it transparent.
fn changes(pixels: &Pixels, shown: Option<&Pixels>) -> Frame<'static> {
    let one_pixel = PixelArea { columns: 0..1, rows: 0..1 };
    let area = match shown {
        Some(shown) => pixels.changed_since(shown, &pixels.area()).unwrap_or(one_pixel),
        None => pixels.area(),
    };
    let Indexed { mut palette, mut indices, .. } = Indexed::of(pixels, &area);
    let unchanged = palette.len() as u8;
    palette.push([0; 3]);
    if let Some(shown) = shown {
        let pairs = pixels.colours(&area).zip(shown.colours(&area));
        for (index, (new, old)) in indices.iter_mut().zip(pairs) {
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
