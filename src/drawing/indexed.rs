//! Pixels with a palette, as sixels and GIFs want them. A general quantizer takes ten times as long
//! and speckles flat areas. A drawing is a few flat colours and the blends along their edges, so
//! the first are kept exactly and only the second are rounded.

use std::collections::HashMap;

use super::colour::Rgb;
use super::pixels::{PixelArea, Pixels};

/// Leaves a GIF one index for "unchanged".
const MAX_COLOURS: usize = 255;
/// A colour that runs on for this many pixels is a flat one.
const FLAT_RUN: usize = 5;
/// A blend this near to a colour of the palette takes that colour: about 16 in each channel.
const NEAR: u32 = 768;

pub struct Indexed {
    pub width: usize,
    pub palette: Vec<Rgb>,
    /// Row by row.
    pub indices: Vec<u8>,
}

impl Indexed {
    pub fn of(pixels: &Pixels, area: &PixelArea) -> Indexed {
        let colours: Vec<Rgb> = pixels.colours(area).collect();
        let runs: Vec<&[Rgb]> = colours.chunk_by(|a, b| a == b).collect();
        let mut palette = Vec::new();
        for run in runs.iter().filter(|run| run.len() >= FLAT_RUN) {
            if palette.len() < MAX_COLOURS && !palette.contains(&run[0]) {
                palette.push(run[0]);
            }
        }
        let (mut known, mut indices) = (HashMap::new(), Vec::with_capacity(colours.len()));
        for run in runs {
            let index = *known.entry(run[0]).or_insert_with(|| index_for(run[0], &mut palette));
            indices.resize(indices.len() + run.len(), index);
        }
        Indexed { width: area.columns.len(), palette, indices }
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
