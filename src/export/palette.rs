//! The colours that a terminal would give a cell.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

/// Where a theme leaves the colours to the terminal, a picture is light grey on near black.
const INK: u8 = 253;
pub const PAPER: u8 = 233;

/// The foreground and the background, in the 256-colour palette.
pub fn colours(cell: &Cell) -> (u8, u8) {
    let index = |colour: Color, default: u8| {
        if let Color::Indexed(index) = colour { index } else { default }
    };
    let (ink, paper) = (index(cell.fg, INK), index(cell.bg, PAPER));
    if cell.modifier.contains(Modifier::REVERSED) { (paper, ink) } else { (ink, paper) }
}

/// The first sixteen differ between terminals, and no theme uses them.
pub fn rgb(index: u8) -> [u8; 3] {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index.checked_sub(16) {
        None => [0; 3],
        Some(cube @ 0..216) => [cube / 36, cube / 6 % 6, cube % 6].map(level),
        Some(grey) => [8 + 10 * (grey - 216); 3],
    }
}
