//! A puzzle adds blocked squares and fixed queens to the board.

use std::collections::BTreeSet;

use super::Square;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    /// No queen may be placed on a blocked square. Blocked squares do not stop attacks.
    pub blocked: BTreeSet<Square>,
    /// Each fixed queen rules out the other squares of its level.
    pub fixed: BTreeSet<Square>,
}

impl Puzzle {
    pub fn is_empty(&self) -> bool {
        self.blocked.is_empty() && self.fixed.is_empty()
    }
}
