//! Defines RGB colours with eight bits per channel.

pub type Rgb = [u8; 3];

/// Converts a number of the form `0xrrggbb` to a colour.
pub const fn rgb_from_hex(number: u32) -> Rgb {
    let [_, red, green, blue] = number.to_be_bytes();
    [red, green, blue]
}

/// Blends two colours. A `percent` of 0 gives `from`, and 100 gives `to`.
pub fn blend(from: Rgb, to: Rgb, percent: u16) -> Rgb {
    std::array::from_fn(|channel| {
        let sum = u16::from(from[channel]) * (100 - percent) + u16::from(to[channel]) * percent;
        (sum / 100) as u8
    })
}

/// Returns true if light text is easier to read on this colour than dark text.
pub fn is_dark(colour: Rgb) -> bool {
    let [red, green, blue] = colour.map(f32::from);
    // These are the weights that ITU-R BT.601 uses for perceived brightness.
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    luma < 128.0
}
