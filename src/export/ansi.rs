//! Frames as escape sequences: only the cells that changed. They are written here, since on Windows
//! crossterm would go to the console for them, and a recording is made without one.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::text::rows;

#[derive(Default)]
pub struct FrameWriter {
    shown: Buffer,
}

impl FrameWriter {
    /// The text that turns the last frame into this one; none if they are alike.
    pub fn paint(&mut self, frame: Buffer) -> String {
        let mut text = String::new();
        if frame.area != self.shown.area {
            text += "\x1b[2J";
            self.shown = Buffer::empty(frame.area);
        }
        let mut changes = Vec::new();
        for (y, (old, new)) in (0..).zip(rows(&self.shown).zip(rows(&frame))) {
            // Half of a wide character can keep the colour of what was there before it, in tmux for
            // one. So a row that has any is written whole.
            let columns = usize::from(frame.area.width);
            let is_whole = old.len().min(new.len()) < columns && old != new;
            let changed =
                new.iter().enumerate().filter(|&(index, cell)| is_whole || old[index] != *cell);
            changes.extend(changed.map(|(_, &(x, cell))| (x as u16, y, cell)));
        }
        let (mut cursor, mut look) = (None, look_of(&Cell::EMPTY));
        for &(x, y, cell) in &changes {
            if cursor != Some((x, y)) {
                text += &format!("\x1b[{};{}H", y + 1, x + 1);
            }
            if look != look_of(cell) {
                look = look_of(cell);
                text += &style(cell);
            }
            text += cell.symbol();
            // A terminal may not agree on the width of a wide character, so the next cell is addressed.
            cursor = Some((x + 1, y));
        }
        if !changes.is_empty() {
            text += "\x1b[0m";
        }
        self.shown = frame;
        text
    }
}

fn look_of(cell: &Cell) -> (Color, Color, Modifier) {
    (cell.fg, cell.bg, cell.modifier)
}

/// The themes use the terminal's own two colours and the 256 numbered ones, and no others.
fn style(cell: &Cell) -> String {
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
        if let Color::Indexed(number) = colour {
            codes += &format!(";{layer};5;{number}");
        }
    }
    format!("\x1b[0{codes}m")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(before: &str, after: &str) -> String {
        let mut writer = FrameWriter::default();
        writer.paint(Buffer::with_lines([before]));
        writer.paint(Buffer::with_lines([after]))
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
