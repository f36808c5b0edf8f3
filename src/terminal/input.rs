//! Defines the input events. Input is read on separate threads, so that the main loop never blocks
//! on a terminal that has closed.

use ratatui::layout::Position;

use super::response::TerminalResponse;
use crate::app::keys::Key;

#[derive(Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Resize,
    Response(TerminalResponse),
    /// The left mouse button was pressed at this position.
    MousePress(Position),
    /// The mouse was dragged to this column with the left button held down.
    MouseDrag(u16),
    /// The wheel was turned at this position, by 1 for down or -1 for up.
    MouseWheel(Position, isize),
    #[cfg(unix)]
    Signal(i32),
    Closed,
}
