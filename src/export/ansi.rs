//! Encodes the changed cells of each frame as ANSI escape sequences. crossterm is not used for
//! this, because on Windows it would call the console, and a recording is made without a console.

use std::collections::HashMap;

use anstyle::RgbColor;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::text::visible_cells;
use crate::ui::Frame;

#[derive(Default)]
pub struct FrameWriter {
    previous: Buffer,
}

impl FrameWriter {
    /// Returns whether the screen will be cleared before this frame is painted.
    pub fn will_clear_screen(&self, frame: &Frame) -> bool {
        frame.buffer.area != self.previous.area
    }

    /// Returns the escape sequences that turn the previous frame into `frame`, which are empty if
    /// nothing changed. Cells under a picture are never written, because that would erase the
    /// picture. Without true colour, each colour becomes the nearest in the 256-colour palette.
    pub fn encode_changes(&mut self, frame: &Frame, has_true_colour: bool) -> String {
        let mut text = String::new();
        let area = frame.buffer.area;
        if self.will_clear_screen(frame) {
            text += "\x1b[2J";
            self.previous = Buffer::empty(area);
        }
        let mut changes = Vec::new();
        let columns = usize::from(area.width).max(1);
        let rows = self.previous.content.chunks(columns).zip(frame.buffer.content.chunks(columns));
        for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
            let old = visible_cells(old);
            let new = visible_cells(new);
            // In some terminals, such as tmux, half of a wide character can keep its previous
            // colour. A changed row that has wide characters is therefore rewritten in full.
            let rewrites_row = old.len().min(new.len()) < columns && old != new;
            let changed =
                new.iter().enumerate().filter(|&(index, cell)| rewrites_row || old[index] != *cell);
            changes.extend(changed.map(|(_, &(x, cell))| (x as u16, y, cell)));
        }
        changes.retain(|&(x, y, _)| !frame.has_picture_at(Position::new(x, y)));
        let mut cursor = None;
        let mut current_style = style_of(&Cell::EMPTY);
        // Cache the style sequences: finding the nearest colour is slow, and a frame has few
        // styles.
        let mut sequences = HashMap::new();
        for &(x, y, cell) in &changes {
            if cursor != Some((x, y)) {
                text += &format!("\x1b[{};{}H", y + 1, x + 1);
            }
            if current_style != style_of(cell) {
                current_style = style_of(cell);
                text += sequences
                    .entry(current_style)
                    .or_insert_with(|| style_sequence(cell, has_true_colour));
            }
            text += cell.symbol();
            // Terminals disagree on the width of wide characters. Assuming a width of one here
            // forces an explicit cursor move after each wide character.
            cursor = Some((x + 1, y));
        }
        if !changes.is_empty() {
            text += "\x1b[0m";
        }
        self.previous.clone_from(&frame.buffer);
        text
    }
}

fn style_of(cell: &Cell) -> (Color, Color, Modifier) {
    (cell.fg, cell.bg, cell.modifier)
}

/// Returns the escape sequence that sets a cell's style. Only the terminal's default colours and
/// RGB colours are handled, because the themes use no others.
fn style_sequence(cell: &Cell, has_true_colour: bool) -> String {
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

    fn paint_change(before: &str, after: &str) -> String {
        let frame = |line| Frame { buffer: Buffer::with_lines([line]), ..Frame::default() };
        let mut writer = FrameWriter::default();
        writer.encode_changes(&frame(before), false);
        writer.encode_changes(&frame(after), false)
    }

    #[test]
    fn only_changed_cells_are_written() {
        assert_eq!(paint_change("퀸 a", "퀸 a"), "");
        assert!(paint_change("abc", "aXc").starts_with("\x1b[1;2HX\x1b"));
    }

    #[test]
    fn both_halves_of_a_wide_character_are_overwritten() {
        assert!(paint_change("a퀸b", "a  b").starts_with("\x1b[1;1Ha  b"));
    }
}
