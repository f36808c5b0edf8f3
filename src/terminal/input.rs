//! What can come from the user. It is read on threads of its own, so that the main loop is never
//! the one that waits on a terminal which has closed.

use ratatui::layout::Position;

use super::response::Response;
use crate::app::keys::Key;

#[derive(Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Resize,
    Response(Response),
    /// The left button went down.
    Press(Position),
    /// It was moved to this column while down.
    Drag(u16),
    #[cfg(unix)]
    Signal(i32),
    Closed,
}
