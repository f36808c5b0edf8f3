//! The real terminal: its modes, its input, signals, and the loop that ties them to the app.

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

pub use encoding::{shows_any_letter, shows_unicode};
pub use event_loop::run;
pub use probe::Graphics;

use nqueens_text::{Message, msg};

/// Refuses, before any mode is touched, where there is no screen to draw on.
pub fn require() -> Result<(), Message> {
    if !io::stdout().is_terminal() {
        Err(msg!("error.not-a-terminal"))
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        Err(msg!("error.dumb-terminal"))
    } else {
        Ok(())
    }
}

/// Some terminals report no size at all; those get the classic one.
pub fn size() -> (u16, u16) {
    crossterm::terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24))
}
