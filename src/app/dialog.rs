//! A dialog opens over a search and takes its keys. The dialogs are the go-to-step prompt, the
//! run-until menu and the gallery.

use super::keys::KeyScope;
use super::{Action, ActionResponse, GoToStepPrompt, RunMove, RunUntilMenu, SolutionGallery};
use nqueens_engine::Search;
use nqueens_text::msg;

pub enum Dialog {
    Goto(GoToStepPrompt),
    Until(RunUntilMenu),
    Gallery(Box<SolutionGallery>),
}

impl Dialog {
    pub fn scope(&self) -> KeyScope {
        match self {
            Dialog::Goto(_) => KeyScope::Goto,
            Dialog::Until(_) => KeyScope::Until,
            Dialog::Gallery(_) => KeyScope::Gallery,
        }
    }

    /// Handles an action that leaves the dialog open.
    pub fn handle_action(&mut self, action: Action, search: &Search) -> ActionResponse {
        match (self, action) {
            (Dialog::Goto(prompt), _) => prompt.edit(action),
            (Dialog::Gallery(gallery), Action::Select(pages, boards)) => {
                gallery.move_selection(pages, boards)
            }
            (Dialog::Gallery(gallery), Action::Choose(index)) => gallery.selected = index,
            (Dialog::Gallery(gallery), Action::ToggleSymmetryGrouping) if search.is_symmetric() => {
                **gallery = SolutionGallery::at_first_page(!gallery.grouped)
            }
            (_, Action::ToggleSymmetryGrouping) => {
                return ActionResponse::Notice(msg!("notice.no-symmetry"));
            }
            _ => {}
        }
        ActionResponse::Done
    }

    /// Returns true if the action is a click on the gallery's selected board. Such a second click
    /// confirms the dialog.
    pub fn is_second_click(&self, action: Action) -> bool {
        matches!(self, Dialog::Gallery(gallery) if action == Action::Choose(gallery.selected_index()))
    }

    /// Returns the move to make when the user confirms the dialog.
    pub fn move_to_make_on_confirm(&self) -> Option<RunMove> {
        match self {
            Dialog::Goto(prompt) => prompt.move_to_typed_step(),
            Dialog::Gallery(gallery) => gallery
                .solutions()
                .get(gallery.selected_index())
                .map(|found| RunMove::To(found.step)),
            Dialog::Until(_) => None,
        }
    }
}
