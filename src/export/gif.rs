//! Frames as a looping GIF.

use std::borrow::Cow;

use ::gif::{Encoder, EncodingError, Frame, Repeat};
use ratatui::buffer::{Buffer, Cell};

use super::glyphs;
use super::palette::{colours, rgb};
use super::shapes::{HEIGHT, WIDTH};

/// Browsers slow down anything faster, in hundredths of a second.
const SHORTEST_DELAY: u16 = 2;
const PAUSE_AT_END: u16 = 150;

/// The frames must all be of one size. With no time for each, they go as fast as a GIF can.
pub fn gif(
    frames: impl Iterator<Item = Buffer>,
    seconds_each: f64,
) -> Result<Vec<u8>, EncodingError> {
    let mut frames = frames.peekable();
    let area = frames.peek().map(|first| first.area).unwrap_or_default();
    let palette: Vec<u8> = (0..=255).flat_map(rgb).collect();
    let mut encoder =
        Encoder::new(Vec::new(), area.width * WIDTH as u16, area.height * HEIGHT as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown: Option<Buffer> = None;
    // In hundredths of a second: the delays so far, which are whole, and what they should come to.
    let (mut written, mut due) = (0.0, 0.0);
    let each = if seconds_each > 0.0 { seconds_each * 100.0 } else { SHORTEST_DELAY.into() };
    while let Some(buffer) = frames.next() {
        due += each;
        let (delay, is_last) = ((due - written).round() as u16, frames.peek().is_none());
        // Frames that come too fast are left out, so that the speed holds.
        if delay < SHORTEST_DELAY && shown.is_some() && !is_last {
            continue;
        }
        let mut frame = changes(&buffer, shown.as_ref());
        frame.delay = delay.max(if is_last { PAUSE_AT_END } else { SHORTEST_DELAY });
        encoder.write_frame(&frame)?;
        written += f64::from(frame.delay);
        shown = Some(buffer);
    }
    encoder.into_inner()
}

/// No theme uses colour 0, so it can stand for "as in the frame before".
const UNCHANGED: u8 = 0;

/// The smallest rectangle that holds every changed cell.
fn changes(buffer: &Buffer, shown: Option<&Buffer>) -> Frame<'static> {
    let changed: Vec<_> = buffer
        .area
        .positions()
        .filter(|&at| shown.is_none_or(|shown| shown.cell(at) != buffer.cell(at)))
        .collect();
    let (xs, ys) = (changed.iter().map(|at| at.x), changed.iter().map(|at| at.y));
    let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
    let (width, height) = (
        usize::from(xs.max().unwrap_or(0) + 1 - left) * WIDTH,
        usize::from(ys.max().unwrap_or(0) + 1 - top) * HEIGHT,
    );
    let mut pixels = vec![UNCHANGED; width * height];
    for (at, cell) in changed.iter().filter_map(|&at| Some((at, buffer.cell(at)?))) {
        let corner = usize::from(at.y - top) * HEIGHT * width + usize::from(at.x - left) * WIDTH;
        for (y, row) in paint(cell).iter().enumerate() {
            pixels[corner + y * width..][..WIDTH].copy_from_slice(row);
        }
    }
    let (left, top) = (left * WIDTH as u16, top * HEIGHT as u16);
    Frame {
        left,
        top,
        width: width as u16,
        height: height as u16,
        transparent: shown.map(|_| UNCHANGED),
        buffer: Cow::Owned(pixels),
        ..Frame::default()
    }
}

fn paint(cell: &Cell) -> [[u8; WIDTH]; HEIGHT] {
    let ((ink, paper), c) = (colours(cell), cell.symbol().chars().next().unwrap_or(' '));
    glyphs::pixels(c).map(|row| row.map(|is_inked| if is_inked { ink } else { paper }))
}
