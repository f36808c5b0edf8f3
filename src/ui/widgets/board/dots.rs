//! A picture in quarter cells, and its turning into characters. A cell has two colours at most.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::ui::context::Context;

/// Each character, by its top left, top right, bottom left and bottom right as bits.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ink {
    pub colour: u8,
    pub kind: Kind,
}

/// What a dot is part of, for a screen without colours or blocks. Later kinds win a crowded cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Without colours it is filled with this character.
    Ground(char),
    /// Without colours it is in reverse video.
    Highlight,
    /// Under `--ascii` these two are drawn with their character.
    Ray(char),
    Shape(char),
}

pub struct Dots {
    width: usize,
    inks: Vec<Option<Ink>>,
}

impl Dots {
    pub fn new(area: Rect) -> Dots {
        Dots { width: 2 * usize::from(area.width), inks: vec![None; 4 * area.area() as usize] }
    }

    /// A dot outside the picture is left out.
    pub fn set(&mut self, x: usize, y: usize, ink: Ink) {
        if let Some(dot) = self.inks.get_mut(y * self.width + x).filter(|_| x < self.width) {
            *dot = Some(ink);
        }
    }

    pub fn render(&self, ui: Context, area: Rect, buffer: &mut Buffer) {
        for at in area.positions() {
            let corner =
                2 * usize::from(at.y - area.y) * self.width + 2 * usize::from(at.x - area.x);
            let quarters =
                [0, 1, self.width, self.width + 1].map(|offset| self.inks[corner + offset]);
            if let Some(cell) = buffer.cell_mut(at) {
                paint(ui, cell, quarters);
            }
        }
    }
}

fn paint(ui: Context, cell: &mut Cell, quarters: [Option<Ink>; 4]) {
    let count = |ink: &Ink| quarters.iter().filter(|quarter| **quarter == Some(*ink)).count();
    // Of two grounds the lower is in front: some fonts leave a gap above the upper half block.
    let rank = |ink: &Ink| {
        if matches!(ink.kind, Kind::Ground(_) | Kind::Highlight) {
            Kind::Highlight
        } else {
            ink.kind
        }
    };
    let Some(front) = quarters.into_iter().flatten().max_by_key(rank) else { return };
    let back = quarters.into_iter().flatten().filter(|&ink| ink != front).max_by_key(count);
    let bits: usize = (0..4)
        .filter(|&quarter| quarters[quarter] == Some(front))
        .map(|quarter| 1 << quarter)
        .sum();
    let symbol = match front.kind {
        Kind::Ray(letter) | Kind::Shape(letter) if ui.prefs.ascii => {
            if count(&front) >= 2 {
                letter
            } else {
                ' '
            }
        }
        Kind::Ground('·') if !ui.theme.has_colour && ui.prefs.ascii => ' ',
        Kind::Ground(filling) if !ui.theme.has_colour => filling,
        Kind::Highlight if !ui.theme.has_colour => ' ',
        _ => QUADRANTS[bits],
    };
    if !ui.theme.has_colour {
        cell.set_char(symbol);
        if front.kind == Kind::Highlight || back.is_some_and(|ink| ink.kind == Kind::Highlight) {
            cell.modifier.insert(Modifier::REVERSED);
        }
    } else if bits == 0b1111 {
        // A background fills its cell in every font. Under `--ascii` a letter is written on it.
        let is_lettered = ui.prefs.ascii && rank(&front) != Kind::Highlight;
        cell.set_char(if is_lettered { symbol } else { ' ' })
            .set_fg(Color::Indexed(16))
            .set_bg(Color::Indexed(front.colour));
    } else {
        cell.set_char(symbol).set_fg(Color::Indexed(front.colour));
        if let Some(back) = back {
            cell.set_bg(Color::Indexed(back.colour));
        }
    }
}
