//! Squares that are forbidden, and queens that are given.

use std::collections::BTreeSet;

use super::{Clash, MAX_N, Search, Square, full_mask};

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

/// Why a search makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchError {
    BugNeedsFlags,
    GreedyTakesNoPuzzle,
    OffBoard(Square),
    FixedAndBlocked(Square),
    FixedClash(Clash),
}

impl Search {
    /// For each level, a mask of the choices that may be taken.
    pub fn open_squares(&self) -> [u32; MAX_N] {
        let mut open = [full_mask(self.n); MAX_N];
        for (level, choice) in self.puzzle.blocked.iter().map(|&square| self.order.locate(square)) {
            open[level] &= !(1 << choice);
        }
        for (level, choice) in self.puzzle.fixed.iter().map(|&square| self.order.locate(square)) {
            open[level] &= 1 << choice;
        }
        open
    }

    /// Whether the puzzle allows a queen here.
    pub fn is_open(&self, square: Square) -> bool {
        let is_rival =
            |&fixed: &Square| fixed != square && self.order.level_line().joins(fixed, square);
        !self.puzzle.blocked.contains(&square) && !self.puzzle.fixed.iter().any(is_rival)
    }

    /// Only a search that passes this may be run.
    pub fn validate(&self) -> Result<(), SearchError> {
        let Puzzle { blocked, fixed } = &self.puzzle;
        if self.bug.is_some() && self.algorithm != super::Algorithm::Flags {
            Err(SearchError::BugNeedsFlags)
        } else if !self.has_levels() && !self.puzzle.is_empty() {
            Err(SearchError::GreedyTakesNoPuzzle)
        } else if let Some(&square) =
            blocked.iter().chain(fixed).find(|square| square.row.max(square.col) >= self.n)
        {
            Err(SearchError::OffBoard(square))
        } else if let Some(&square) = blocked.intersection(fixed).next() {
            Err(SearchError::FixedAndBlocked(square))
        } else {
            self.clash(&Vec::from_iter(fixed.iter().copied()))
                .map(SearchError::FixedClash)
                .map_or(Ok(()), Err)
        }
    }
}
