//! The bugs that can be demonstrated. Each bug changes one line of the `flags` algorithm.

use strum::{IntoStaticStr, VariantArray};

use super::RemovableLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Bug {
    LastRow,
    NoUndo,
    AbsIndex,
    OneDiagonal,
}

impl Bug {
    /// Returns the letter that stands for this bug where its name would give away the answer.
    pub fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }

    /// Returns the line that this bug makes ineffective, if that is all the bug does. The code
    /// shows that line changed instead of struck through, so that students have to find the bug.
    pub(super) fn disabled_line(self) -> Option<RemovableLine> {
        match self {
            Bug::NoUndo => Some(RemovableLine::Undo),
            Bug::OneDiagonal => Some(RemovableLine::TestFalling),
            Bug::LastRow | Bug::AbsIndex => None,
        }
    }
}
