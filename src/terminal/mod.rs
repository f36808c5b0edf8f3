//! Runs the app in a real terminal. This module handles terminal modes, input, signals and the
//! event loop.

#[cfg(any(windows, test))]
mod console;
#[cfg(unix)]
mod decoder;
mod display;
mod encoding;
mod event_loop;
pub mod file;
mod input;
#[cfg(windows)]
pub mod interrupt;
mod modes;
mod pictures;
mod probe;
mod response;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod tty;

use std::io::{self, IsTerminal};

pub use encoding::{supports_box_drawing, supports_non_ascii_text};
pub use event_loop::run;
pub use probe::GraphicsOption;

use nqueens_text::{Message, msg};

/// The columns and rows that are assumed for a terminal that does not report its size.
const DEFAULT_SIZE: (u16, u16) = (80, 24);

/// Returns an error if standard output is not a terminal that the app can draw on. No terminal mode
/// is changed.
pub fn require_terminal() -> Result<(), Message> {
    if !io::stdout().is_terminal() {
        Err(msg!("error.not-a-terminal"))
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        Err(msg!("error.dumb-terminal"))
    } else {
        Ok(())
    }
}

/// Returns the terminal's size in columns and rows.
pub fn size() -> (u16, u16) {
    match crossterm::terminal::size() {
        Ok((0, 0)) | Err(_) => DEFAULT_SIZE,
        Ok(size) => size,
    }
}

/// Returns true if the user has turned animation off. Terminals have no setting for this.
pub fn prefers_reduced_motion() -> bool {
    std::env::var_os("NQUEENS_REDUCED_MOTION").is_some_and(|value| !value.is_empty())
}
