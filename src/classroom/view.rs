//! The sets of panes, which Tab goes through and a lesson asks for by name.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Code,
    Tree,
    Flow,
    Rules,
    Board,
}

impl View {
    pub const ALL: [View; 5] = [View::Code, View::Tree, View::Flow, View::Rules, View::Board];

    pub fn name(self) -> &'static str {
        ["code", "tree", "flow", "rules", "board"][self as usize]
    }
}
