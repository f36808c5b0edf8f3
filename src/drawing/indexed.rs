//! Converts pixels to indexed colour, which sixels and GIFs need. A general-purpose quantizer is
//! slower, and speckles flat areas. A drawing consists of a few flat colours and the blends along
//! their edges, so the flat colours are kept exactly and only the blends are approximated.

use super::colour::Rgb;
use super::pixels::RasterImage;

/// The maximum palette size. It leaves one of a GIF's 256 indices free to mark unchanged pixels.
const MAX_COLOURS: usize = 255;
/// A colour that fills at least this many consecutive pixels counts as a solid area's colour, and
/// is kept exactly.
const MIN_FLAT_RUN: usize = 5;
/// A blended edge colour is replaced by an existing palette colour if their squared RGB distance is
/// within this limit, which is a difference of about 16 in each channel.
const MAX_SQUARED_DISTANCE: u32 = 768;
/// The colour cache has one slot for each combination of the low four bits of the three channels.
const CACHE_SLOTS: usize = 1 << 12;

pub struct IndexedImage {
    pub palette: Vec<Rgb>,
    /// The run-length encoded pixels, row by row. Each run is a palette index and a length.
    pub runs: Vec<(u8, usize)>,
}

impl IndexedImage {
    pub fn from_pixels(pixels: &RasterImage) -> IndexedImage {
        let rows = pixels.rgba_pixels().chunks(pixels.width());
        let mut runs: Vec<(Rgb, usize)> = Vec::new();
        for run in rows.flat_map(|row| row.chunk_by(|a, b| a == b)) {
            runs.push(([run[0][0], run[0][1], run[0][2]], run.len()));
        }
        let mut palette = Vec::new();
        for (colour, _) in runs.iter().filter(|(_, length)| *length >= MIN_FLAT_RUN) {
            if palette.len() < MAX_COLOURS && !palette.contains(colour) {
                palette.push(*colour);
            }
        }
        // Most colours occur many times, so their palette indices are cached.
        let mut cache: Vec<Option<(Rgb, u8)>> = vec![None; CACHE_SLOTS];
        let index_run = |(colour, length): (Rgb, usize)| {
            let slot =
                colour.iter().fold(0, |slot, &channel| slot << 4 | usize::from(channel % 16));
            let index = match cache[slot] {
                Some((cached_colour, index)) if cached_colour == colour => index,
                _ => find_or_add_colour(colour, &mut palette),
            };
            cache[slot] = Some((colour, index));
            (index, length)
        };
        let runs = runs.into_iter().map(index_run).collect();
        IndexedImage { palette, runs }
    }
}

/// Returns the index of the nearest palette colour. If no palette colour is close and the palette
/// is not full, the colour is added to it.
fn find_or_add_colour(colour: Rgb, palette: &mut Vec<Rgb>) -> u8 {
    let distance = |other: &Rgb| -> u32 {
        (0..3).map(|channel| u32::from(colour[channel].abs_diff(other[channel])).pow(2)).sum()
    };
    match palette.iter().map(distance).zip(0..=u8::MAX).min() {
        Some((distance, index))
            if distance <= MAX_SQUARED_DISTANCE || palette.len() == MAX_COLOURS =>
        {
            index
        }
        _ => {
            palette.push(colour);
            (palette.len() - 1) as u8
        }
    }
}
