//! An overlay opens over any screen, and belongs to the app instead of to that screen.

use super::{Action, MenuEntry};
use nqueens_text::Message;

pub enum Overlay {
    /// The help overlay, with the number of times that its page has been turned.
    Help(usize),
    /// The main menu, with the selected entry.
    Menu(MenuEntry),
    /// The list of the pages of the lesson or the class, with the index of the selected page.
    Pages(usize),
    /// A message that says whether the screen was saved.
    Saved(Message),
    /// The edit that fixes a student's program.
    Edit,
    /// Asks whether a quiz's answers may be discarded. It holds the action that would discard them,
    /// and the overlay that was open for that action.
    Discard(Action, Option<Box<Overlay>>),
}

impl Overlay {
    /// Returns true if an action replaces the screen, when it is taken with `overlay` open.
    pub fn action_replaces_screen(overlay: Option<&Overlay>, action: Action) -> bool {
        match action {
            Action::Confirm | Action::Choose(_) => {
                matches!(overlay, Some(Overlay::Menu(_) | Overlay::Pages(_)))
            }
            _ => matches!(
                action,
                Action::ShrinkBoard
                    | Action::GrowBoard
                    | Action::ResumeLesson
                    | Action::ReturnToPage
            ),
        }
    }
}
