//! Encodes images as sixels. An image is split into bands six pixels high, and each band is sent
//! once for every colour in it.

use std::fmt::Write;

use ratatui::layout::Rect;

use crate::drawing::{IndexedImage, RasterImage};

/// By default, xterm crops an image that is wider or taller than this many pixels.
const MAX_SIDE_PIXELS: u16 = 1_000;
const BAND_HEIGHT: usize = 6;
/// A sixel that repeats at least this many times is written with a repeat count. For fewer repeats,
/// the count would save no bytes.
const MIN_COMPRESSED_RUN: usize = 4;

/// Splits an area of cells into tiles that are each small enough for one sixel image.
pub fn split_into_tiles(
    area: Rect,
    (cell_width, cell_height): (u16, u16),
) -> impl Iterator<Item = Rect> {
    let tile_width = MAX_SIDE_PIXELS / cell_width;
    let tile_height = MAX_SIDE_PIXELS / cell_height;
    let row = move |y| {
        let tile = move |x| Rect::new(x, y, tile_width, tile_height).intersection(area);
        (area.left()..area.right()).step_by(tile_width.into()).map(tile)
    };
    (area.top()..area.bottom()).step_by(tile_height.into()).flat_map(row)
}

/// Returns the escape sequence that shows an image at the cursor. If the last band extends below
/// the image, the pixels there are left unchanged.
pub fn encode_image(pixels: &RasterImage) -> String {
    let IndexedImage { palette, runs } = IndexedImage::from_pixels(pixels);
    let width = pixels.width();
    let height = pixels.rgba_pixels().len() / width;
    let mut text = format!("\x1bP0;1;0q\"1;1;{width};{height}");
    for (number, colour) in palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u16::from(channel) * 100 + 127) / 255);
        let _ = write!(text, "#{number};2;{red};{green};{blue}");
    }
    // Each palette colour has a list of the x positions where its horizontal runs of pixels start
    // and end in the current band. Each position is paired with the bit for the run's pixel row.
    let mut layers = vec![Vec::new(); palette.len()];
    let mut runs = runs.into_iter();
    for top in (0..height).step_by(BAND_HEIGHT) {
        for bit in 0..BAND_HEIGHT.min(height - top) {
            let mut x = 0;
            while x < width
                && let Some((index, length)) = runs.next()
            {
                // The row's bit is toggled on at the start of the run, and off at its end.
                layers[usize::from(index)].extend([(x, 1 << bit), (x + length, 1 << bit)]);
                x += length;
            }
        }
        for (number, edges) in layers.iter_mut().enumerate().filter(|(_, edges)| !edges.is_empty())
        {
            let _ = write!(text, "#{number}");
            edges.sort_unstable();
            let mut x = 0;
            let mut bits = 0;
            for (edge, bit) in edges.drain(..) {
                push_repeated_sixel(bits, edge - x, &mut text);
                x = edge;
                bits ^= bit;
            }
            text.push('$');
        }
        // The band's last `$` (carriage return) is replaced with `-` (next band). The image's last
        // `-` is replaced with the terminator.
        text.pop();
        text.push('-');
    }
    text.pop();
    text + "\x1b\\"
}

fn push_repeated_sixel(bits: u8, count: usize, text: &mut String) {
    let sixel = char::from(b'?' + bits);
    if count >= MIN_COMPRESSED_RUN {
        let _ = write!(text, "!{count}{sixel}");
    } else {
        text.extend(std::iter::repeat_n(sixel, count));
    }
}
