//! A view is a set of panes. Tab cycles through the views, and a lesson can select a view by name.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum View {
    /// Shows the board, the arrays, and any other panes that fit in the window.
    #[default]
    Main,
    Code,
    Calls,
    Tree,
    Flow,
    Rules,
    /// Shows only the board and the caption.
    Board,
}

impl View {
    /// The views that a lesson page can select.
    pub const IN_LESSONS: [View; 6] =
        [View::Main, View::Code, View::Calls, View::Tree, View::Flow, View::Rules];

    /// Returns the view's name in lesson files, where `board` means the main view, with its arrays.
    pub fn name_in_lessons(self) -> &'static str {
        if self == View::Main { "board" } else { self.into_str() }
    }
}
