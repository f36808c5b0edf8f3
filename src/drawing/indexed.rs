//! Pixels with a palette, as sixels and GIFs want them. A general quantizer is slower,
//! and speckles flat areas. A drawing is a few flat colours and the blends along their edges, so
//! the first are kept exactly and only the second are rounded.

use super::colour::Rgb;
use super::pixels::Pixels;

/// Leaves a GIF one index for "unchanged".
const MAX_COLOURS: usize = 255;
/// A colour that runs on for this many pixels is a flat one.
const FLAT_RUN: usize = 5;
/// A blend this near to a colour of the palette takes that colour: about 16 in each channel.
const NEAR: u32 = 768;

pub struct Indexed {
    pub palette: Vec<Rgb>,
    /// The pixels of each row in turn, as an index and how many in a row have it.
    pub runs: Vec<(u8, usize)>,
}

impl Indexed {
    pub fn of(pixels: &Pixels) -> Indexed {
        let rows = pixels.quads().chunks(pixels.width());
        let mut runs: Vec<(Rgb, usize)> = Vec::new();
        for run in rows.flat_map(|row| row.chunk_by(|a, b| a == b)) {
            runs.push(([run[0][0], run[0][1], run[0][2]], run.len()));
        }
        let mut palette = Vec::new();
        for (colour, _) in runs.iter().filter(|(_, length)| *length >= FLAT_RUN) {
            if palette.len() < MAX_COLOURS && !palette.contains(colour) {
                palette.push(*colour);
            }
        }
        // The last answer for each of some groups of colours, since most colours come many times.
        let mut recent: Vec<Option<(Rgb, u8)>> = vec![None; 1 << 12];
        let indexed = |(colour, length): (Rgb, usize)| {
            let group =
                colour.iter().fold(0, |group, &channel| group << 4 | usize::from(channel % 16));
            let known = recent[group].filter(|(other, _)| *other == colour);
            let index = known.map_or_else(|| index_for(colour, &mut palette), |(_, index)| index);
            recent[group] = Some((colour, index));
            (index, length)
        };
        let runs = runs.into_iter().map(indexed).collect();
        Indexed { palette, runs }
    }
}

/// The colour joins the palette if nothing there is near it, and there is room.
fn index_for(colour: Rgb, palette: &mut Vec<Rgb>) -> u8 {
    let distance = |other: &Rgb| -> u32 {
        (0..3).map(|channel| u32::from(colour[channel].abs_diff(other[channel])).pow(2)).sum()
    };
    match palette.iter().map(distance).zip(0..=u8::MAX).min() {
        Some((distance, index)) if distance <= NEAR || palette.len() == MAX_COLOURS => index,
        _ => {
            palette.push(colour);
            (palette.len() - 1) as u8
        }
    }
}
