//! Frames as escape sequences: only the cells that changed.

use std::io;

use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

use super::text::rows;

#[derive(Default)]
pub struct FrameWriter {
    shown: Buffer,
}

impl FrameWriter {
    /// The bytes that turn the last frame into this one; none if they are alike.
    pub fn paint(&mut self, frame: Buffer) -> io::Result<Vec<u8>> {
        // NO_COLOR is honoured by the choice of theme. Left to crossterm, it would turn every
        // colour into an empty code, which also cancels bold and reverse.
        crossterm::style::force_color_output(true);
        let mut bytes = Vec::new();
        if frame.area != self.shown.area {
            queue!(bytes, Clear(ClearType::All))?;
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
        if !changes.is_empty() {
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
        }
        self.shown = frame;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(before: &str, after: &str) -> String {
        let mut writer = FrameWriter::default();
        writer.paint(Buffer::with_lines([before])).unwrap();
        String::from_utf8(writer.paint(Buffer::with_lines([after])).unwrap()).unwrap()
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
