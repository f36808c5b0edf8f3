//! The sets of panes, which Tab goes through and a lesson asks for by name.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum View {
    /// The board and the arrays, and as much else as the window holds.
    #[default]
    Main,
    Code,
    Calls,
    Tree,
    Flow,
    Rules,
    /// The board and the sentence alone.
    Board,
}

impl View {
    /// Those that a lesson can ask for.
    pub const IN_LESSONS: [View; 6] =
        [View::Main, View::Code, View::Calls, View::Tree, View::Flow, View::Rules];

    /// A lesson's `board` has always had the arrays with it.
    pub fn name_in_lessons(self) -> &'static str {
        if self == View::Main { "board" } else { self.into_str() }
    }
}
