//! The visualizer's state, and how keys and time change it. It draws nothing and reads no clock.

mod action;
mod asking;
mod clock;
mod gallery;
pub mod keys;
mod menu;
mod mistakes;
mod modes;
mod overlay;
mod playback;
mod player;
mod prefs;
mod presenter;
mod race;
mod sharing;
#[cfg(test)]
pub mod tests;
mod update;

use std::time::Duration;

pub use action::{Action, Effect, Move};
pub use asking::{Asking, Verdict};
pub use gallery::{Gallery, PAGE};
pub use menu::Entry;
pub use modes::Mode;
pub use overlay::Overlay;
pub use playback::{Playback, Speed};
pub use player::Player;
pub use prefs::{Prefs, ThemeName};
pub use presenter::Presenter;
pub use race::Race;

use crate::classroom::Quiz;
pub use crate::classroom::View;
use crate::engine::{BoardLine, Puzzle, Run, Square};
use crate::student::replay::Replay;
use crate::text::Message;

/// A student's program, which the player is stepping through.
pub struct Watched {
    pub replay: Replay,
    /// `None` if it came through a pipe.
    pub file: Option<String>,
}

pub struct App {
    pub prefs: Prefs,
    /// In every mode it holds the board's search; it moves only while that is watched.
    pub player: Player,
    pub playback: Playback,
    pub mode: Mode,
    pub lesson: Option<Presenter>,
    pub quiz: Option<Quiz>,
    pub replay: Option<Watched>,
    pub asking: Option<Asking>,
    pub view: View,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<BoardLine>,
    /// Whether the bug's line and its fix are shown.
    pub revealed: bool,
    /// The square that was clicked, until the next key.
    pub inspected: Option<Square>,
    pub overlay: Option<Overlay>,
    /// An answer to the last key, shown until the next.
    pub notice: Option<Message>,
    /// The puzzle that the program was started with.
    puzzle: Puzzle,
    /// The time of the last tick.
    now: Duration,
}

impl App {
    pub fn new(start: Run, prefs: Prefs) -> App {
        App {
            prefs,
            puzzle: start.search().puzzle.clone(),
            player: Player::new(start),
            playback: Playback::default(),
            mode: Mode::Watch,
            lesson: None,
            quiz: None,
            replay: None,
            asking: None,
            view: View::default(),
            diagonals: None,
            revealed: false,
            inspected: None,
            overlay: None,
            notice: None,
            now: Duration::ZERO,
        }
    }
}
