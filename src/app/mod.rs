//! The visualizer's state, and how keys and time change it. It draws nothing and reads no clock.

mod action;
mod clock;
mod gallery;
pub mod keys;
mod menu;
mod mistakes;
mod playback;
mod player;
mod prefs;
#[cfg(test)]
pub mod tests;
mod update;

pub use action::{Action, Effect, Move};
pub use gallery::{Gallery, PAGE};
pub use menu::Entry;
pub use playback::{Playback, Speed};
pub use player::Player;
pub use prefs::{Prefs, ThemeName, View};

use crate::engine::{Line, Run, Square};
use crate::text::Message;

/// What covers the screen and takes the keys.
pub enum Overlay {
    Help,
    /// The digits typed so far.
    Goto(String),
    /// The place of the selected entry.
    Menu(usize),
    Gallery(Box<Gallery>),
}

pub struct App {
    pub prefs: Prefs,
    pub player: Player,
    pub playback: Playback,
    pub view: View,
    /// The kind of diagonal whose indices are written into the squares.
    pub diagonals: Option<Line>,
    /// Whether the bug's line and its mend are shown.
    pub revealed: bool,
    /// The square that was clicked, until the next key.
    pub inspected: Option<Square>,
    pub overlay: Option<Overlay>,
    /// An answer to the last key, shown until the next.
    pub notice: Option<Message>,
}

impl App {
    pub fn new(start: Run, prefs: Prefs) -> App {
        App {
            prefs,
            player: Player::new(start),
            playback: Playback::default(),
            view: View::default(),
            diagonals: None,
            revealed: false,
            inspected: None,
            overlay: None,
            notice: None,
        }
    }
}
