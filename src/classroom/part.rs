//! What a lesson's page or a question can have beside the board, where a whole view is too much.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Part {
    Arrays,
    /// The array of the queens, without the others.
    Pos,
    /// That and the flags of the rows, without those of the diagonals.
    Flag,
    Code,
    /// The rest of the listing: its variables and its start, and its printing.
    Setup,
    Printing,
    Calls,
    Tree,
    Flow,
    Rules,
    Counters,
}
