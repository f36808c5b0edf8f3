//! The sets of panes, which Tab goes through and a lesson asks for by name.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum View {
    #[default]
    Code,
    Tree,
    Flow,
    Rules,
    Board,
}
