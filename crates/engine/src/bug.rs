//! The known bugs, each one changed line of `flags`.

use strum::{IntoStaticStr, VariantArray};

use super::Removable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Bug {
    LastRow,
    NoUndo,
    AbsIndex,
    OneDiagonal,
}

impl Bug {
    /// The line that it makes useless, if that is all it does. The listing has that line changed
    /// and not struck through, so that there is something to spot.
    pub(super) fn undoes(self) -> Option<Removable> {
        match self {
            Bug::NoUndo => Some(Removable::Undo),
            Bug::OneDiagonal => Some(Removable::TestFalling),
            Bug::LastRow | Bug::AbsIndex => None,
        }
    }
}
