//! The known bugs, each one changed line of `flags`.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Bug {
    LastRow,
    NoUndo,
    AbsIndex,
    OneDiagonal,
}

impl Bug {
    /// Whether the search below a queen leaves the flags as it found them.
    pub(super) fn restores_flags(self) -> bool {
        self != Bug::NoUndo
    }
}
