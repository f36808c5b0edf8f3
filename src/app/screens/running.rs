//! What the event loop needs of a screen between keys.

use crate::app::{Playback, Reply};
use nqueens_engine::Search;

pub trait Running {
    fn search(&self) -> &Search;

    /// The step on screen, or the test of a comparison.
    fn position(&self) -> u64;

    fn is_finished(&self) -> bool;

    /// Whether something is under way that Esc stops.
    fn is_jumping(&self) -> bool;

    /// Whether [`Running::work`] has anything to do right now.
    fn is_busy(&self) -> bool;

    /// Does a few milliseconds of the most urgent work.
    fn work(&mut self) -> Reply;

    /// Whether it has come to the end of a trace that is still being made.
    fn is_waiting(&self) -> bool {
        false
    }

    /// `None` where nothing plays.
    fn playback(&self) -> Option<&Playback>;

    fn playback_mut(&mut self) -> Option<&mut Playback>;
}
