//! Frames as escape sequences: only the cells that changed.

use std::io;

use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
}

impl Painter {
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
        let changes = self.shown.diff(&frame);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
        }
        self.shown = frame;
        Ok(bytes)
    }
}
