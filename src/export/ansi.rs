//! Frames as escape sequences: only the cells that changed. They are written here, since on Windows
//! crossterm would go to the console for them, and a recording is made without one.

use std::collections::HashMap;

use anstyle::RgbColor;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::text::cells;
use crate::ui::Frame;

#[derive(Default)]
pub struct FrameWriter {
    shown: Buffer,
}

impl FrameWriter {
    /// True if the screen is cleared before this frame is painted.
    pub fn will_clear(&self, frame: &Frame) -> bool {
        frame.buffer.area != self.shown.area
    }

    /// The text that turns the last frame's cells into this one's; none if they are alike. The cells
    /// of a picture are never written to, since that would erase it. Without true colour, each colour
    /// becomes the nearest of the 256 numbered ones.
    pub fn paint(&mut self, frame: &Frame, has_true_colour: bool) -> String {
        let (mut text, area) = (String::new(), frame.buffer.area);
        if self.will_clear(frame) {
            text += "\x1b[2J";
            self.shown = Buffer::empty(area);
        }
        let mut changes = Vec::new();
        let columns = usize::from(area.width).max(1);
        let rows = self.shown.content.chunks(columns).zip(frame.buffer.content.chunks(columns));
        for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
            let (old, new) = (cells(old), cells(new));
            // Half of a wide character can keep the colour of what was there before it, in tmux for
            // one. So a row that has any is written whole.
            let is_whole = old.len().min(new.len()) < columns && old != new;
            let changed =
                new.iter().enumerate().filter(|&(index, cell)| is_whole || old[index] != *cell);
            changes.extend(changed.map(|(_, &(x, cell))| (x as u16, y, cell)));
        }
        changes.retain(|&(x, y, _)| !frame.is_picture(Position::new(x, y)));
        let (mut cursor, mut look) = (None, look_of(&Cell::EMPTY));
        // Finding the nearest colour is slow, and a frame has few looks.
        let mut styles = HashMap::new();
        for &(x, y, cell) in &changes {
            if cursor != Some((x, y)) {
                text += &format!("\x1b[{};{}H", y + 1, x + 1);
            }
            if look != look_of(cell) {
                look = look_of(cell);
                text += styles.entry(look).or_insert_with(|| style(cell, has_true_colour));
            }
            text += cell.symbol();
            // A terminal may not agree on the width of a wide character, so the next cell is addressed.
            cursor = Some((x + 1, y));
        }
        if !changes.is_empty() {
            text += "\x1b[0m";
        }
        self.shown.clone_from(&frame.buffer);
        text
    }
}

fn look_of(cell: &Cell) -> (Color, Color, Modifier) {
    (cell.fg, cell.bg, cell.modifier)
}

/// The themes use the terminal's own two colours and RGB, and no others.
fn style(cell: &Cell, has_true_colour: bool) -> String {
    let attributes = [
        (Modifier::BOLD, ";1"),
        (Modifier::DIM, ";2"),
        (Modifier::ITALIC, ";3"),
        (Modifier::UNDERLINED, ";4"),
        (Modifier::REVERSED, ";7"),
        (Modifier::CROSSED_OUT, ";9"),
    ];
    let mut codes: String = attributes
        .iter()
        .filter(|(modifier, _)| cell.modifier.contains(*modifier))
        .map(|(_, code)| *code)
        .collect();
    for (colour, layer) in [(cell.fg, 38), (cell.bg, 48)] {
        let Color::Rgb(red, green, blue) = colour else { continue };
        codes += &if has_true_colour {
            format!(";{layer};2;{red};{green};{blue}")
        } else {
            format!(
                ";{layer};5;{}",
                anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index()
            )
        };
    }
    format!("\x1b[0{codes}m")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(before: &str, after: &str) -> String {
        let frame = |line| Frame { buffer: Buffer::with_lines([line]), ..Frame::default() };
        let mut writer = FrameWriter::default();
        writer.paint(&frame(before), false);
        writer.paint(&frame(after), false)
    }

    #[test]
    fn only_what_changed_is_written() {
        assert_eq!(change("퀸 a", "퀸 a"), "");
        assert!(change("abc", "aXc").starts_with("\x1b[1;2HX\x1b"));
    }

    #[test]
    fn both_halves_of_a_wide_character_are_written_over() {
        assert!(change("a퀸b", "a  b").starts_with("\x1b[1;1Ha  b"));
    }
}
