//! A dialog opens over a search and takes its keys. The dialogs are the go-to-step prompt, the
//! run-until menu and the gallery.

use super::keys::Scope;
use super::{Action, Gallery, Move, Prompt, Reply, RunUntilMenu};
use nqueens_engine::Search;
use nqueens_text::msg;

pub enum Dialog {
    Goto(Prompt),
    Until(RunUntilMenu),
    Gallery(Box<Gallery>),
}

impl Dialog {
    pub fn scope(&self) -> Scope {
        match self {
            Dialog::Goto(_) => Scope::Goto,
            Dialog::Until(_) => Scope::Until,
            Dialog::Gallery(_) => Scope::Gallery,
        }
    }

    /// Handles an action that leaves the dialog open.
    pub fn handle_action(&mut self, action: Action, search: &Search) -> Reply {
        match (self, action) {
            (Dialog::Goto(prompt), _) => prompt.edit(action),
            (Dialog::Gallery(gallery), Action::Select(pages, boards)) => {
                gallery.move_selection(pages, boards)
            }
            (Dialog::Gallery(gallery), Action::ToggleSymmetryGrouping) if search.is_symmetric() => {
                **gallery = Gallery::at_first_page(!gallery.grouped)
            }
            (_, Action::ToggleSymmetryGrouping) => {
                return Reply::Notice(msg!("notice.no-symmetry"));
            }
            _ => {}
        }
        Reply::Done
    }

    /// Returns the move to make when the user confirms the dialog.
    pub fn move_on_confirm(&self) -> Option<Move> {
        match self {
            Dialog::Goto(prompt) => prompt.move_to_typed_step(),
            Dialog::Gallery(gallery) => {
                gallery.solutions().get(gallery.selected_index()).map(|found| Move::To(found.step))
            }
            Dialog::Until(_) => None,
        }
    }
}
