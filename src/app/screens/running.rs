//! This trait is the interface that the event loop uses to drive a screen between key presses.

use crate::app::{ActionResponse, Playback};
use nqueens_engine::Search;

pub trait RunnableScreen {
    fn search(&self) -> &Search;

    /// Returns the current step number. When two algorithms are compared, returns the number of
    /// tests so far instead.
    fn position(&self) -> u64;

    fn is_finished(&self) -> bool;

    /// Returns true if a jump or another computation that Esc can stop is in progress.
    fn is_jumping(&self) -> bool;

    /// Returns true if [`RunnableScreen::do_work_slice`] has anything to do right now.
    fn is_busy(&self) -> bool;

    /// Does a few milliseconds of the most urgent work.
    fn do_work_slice(&mut self) -> ActionResponse;

    /// Returns true if the screen has reached the end of a trace that is still being recorded.
    fn is_waiting_for_trace(&self) -> bool {
        false
    }

    /// Returns the playback controls, or `None` if the screen has nothing to play.
    fn playback(&self) -> Option<&Playback>;

    fn playback_mut(&mut self) -> Option<&mut Playback>;
}
