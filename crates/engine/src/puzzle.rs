//! Squares that are forbidden, and queens that are given.

use std::collections::BTreeSet;

use super::Square;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    /// No queen may stand on these. They do not stop attacks.
    pub blocked: BTreeSet<Square>,
    /// Each of these blocks the rest of its level.
    pub fixed: BTreeSet<Square>,
}

impl Puzzle {
    pub fn is_empty(&self) -> bool {
        self.blocked.is_empty() && self.fixed.is_empty()
    }
}
