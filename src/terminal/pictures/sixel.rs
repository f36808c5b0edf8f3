//! Sixels: bands six pixels high, each sent once for every colour in it.

use std::fmt::Write;

use ratatui::layout::Rect;

use crate::drawing::{Indexed, Pixels};

/// xterm cuts off a picture that is wider or higher, unless it is set up otherwise.
const MAX_SIDE: u16 = 1_000;
const BAND: usize = 6;

/// An area of cells, in pieces that are small enough.
pub fn tiles(area: Rect, (cell_width, cell_height): (u16, u16)) -> impl Iterator<Item = Rect> {
    let (across, down) = (MAX_SIDE / cell_width, MAX_SIDE / cell_height);
    let row = move |y| {
        let tile = move |x| Rect::new(x, y, across, down).intersection(area);
        (area.left()..area.right()).step_by(across.into()).map(tile)
    };
    (area.top()..area.bottom()).step_by(down.into()).flat_map(row)
}

/// At the cursor. What the last band has below the picture is left as it is.
pub fn image(pixels: &Pixels) -> String {
    let (Indexed { palette, runs }, width) = (Indexed::of(pixels), pixels.width());
    let height = pixels.quads().len() / width;
    let mut text = format!("\x1bP0;1;0q\"1;1;{width};{height}");
    for (number, colour) in palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u16::from(channel) * 100 + 127) / 255);
        let _ = write!(text, "#{number};2;{red};{green};{blue}");
    }
    // For each colour, the edges of its runs in the band, each with the bit of its row.
    let (mut layers, mut runs) = (vec![Vec::new(); palette.len()], runs.into_iter());
    for top in (0..height).step_by(BAND) {
        for bit in 0..BAND.min(height - top) {
            let mut x = 0;
            while x < width
                && let Some((index, length)) = runs.next()
            {
                // The bit comes on at one edge, and goes off at the other.
                layers[usize::from(index)].extend([(x, 1 << bit), (x + length, 1 << bit)]);
                x += length;
            }
        }
        for (number, edges) in layers.iter_mut().enumerate().filter(|(_, it)| !it.is_empty()) {
            let _ = write!(text, "#{number}");
            edges.sort_unstable();
            let (mut x, mut bits) = (0, 0);
            for (edge, bit) in edges.drain(..) {
                repeat(bits, edge - x, &mut text);
                (x, bits) = (edge, bits ^ bit);
            }
            text.push('$');
        }
        // "Next band" takes the place of "back to the left", and the end takes the place of that.
        text.pop();
        text.push('-');
    }
    text.pop();
    text + "\x1b\\"
}

fn repeat(bits: u8, count: usize, text: &mut String) {
    let sixel = char::from(b'?' + bits);
    if count > 3 {
        let _ = write!(text, "!{count}{sixel}");
    } else {
        text.extend(std::iter::repeat_n(sixel, count));
    }
}
