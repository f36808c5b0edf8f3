//! Colours, with eight bits a channel.

pub type Rgb = [u8; 3];

/// From `0xrrggbb`.
pub const fn hex(number: u32) -> Rgb {
    let [_, red, green, blue] = number.to_be_bytes();
    [red, green, blue]
}

/// The colour that lies so many `percent` of the way between two.
pub fn mix(from: Rgb, to: Rgb, percent: u16) -> Rgb {
    std::array::from_fn(|channel| {
        let sum = u16::from(from[channel]) * (100 - percent) + u16::from(to[channel]) * percent;
        (sum / 100) as u8
    })
}

/// True if light text reads better on it than dark text.
pub fn is_dark(colour: Rgb) -> bool {
    let [red, green, blue] = colour.map(f32::from);
    0.299 * red + 0.587 * green + 0.114 * blue < 128.0
}
