//! The events of a search. Each step produces exactly one event.

use strum::{IntoStaticStr, VariantArray};

use super::{BoardLine, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Event {
    /// The square passed its test, so a queen is placed on it and its flags are set.
    Place(Square),
    /// The square failed its test.
    Reject(Square, RejectReasons),
    /// The algorithm reports a full board as a solution, whether or not the board is valid.
    Solution,
    /// The algorithm discards a finished attempt that is not a solution.
    Discard,
    /// The last queen placed left this level without a free square.
    Wipeout(usize),
    /// The queen is removed and its flags are cleared.
    Unplace(Square),
}

impl Event {
    pub fn square(self) -> Option<Square> {
        match self {
            Event::Place(square) | Event::Reject(square, _) | Event::Unplace(square) => {
                Some(square)
            }
            Event::Solution | Event::Discard | Event::Wipeout(_) => None,
        }
    }
}

impl From<BoardLine> for RejectReasons {
    #[inline(always)]
    fn from(line: BoardLine) -> RejectReasons {
        RejectReasons::NONE.with(line, true)
    }
}

/// Why a square was rejected: either the set of lines along which it is attacked, or the fact that
/// the puzzle blocks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RejectReasons(u8);

impl RejectReasons {
    pub const NONE: RejectReasons = RejectReasons(0);
    pub const BLOCKED: RejectReasons = RejectReasons(1 << BoardLine::VARIANTS.len());

    /// Returns every line along which one of `queens` attacks `square`.
    pub fn from_attackers(square: Square, queens: impl Iterator<Item = Square>) -> RejectReasons {
        let lines = queens.filter_map(|queen| queen.board_line_to(square));
        lines.fold(RejectReasons::NONE, |reasons, line| reasons.with(line, true))
    }

    /// Adds `line` to the set if `attacked` is true. This is hot code, so it does not branch.
    pub fn with(self, line: BoardLine, attacked: bool) -> RejectReasons {
        RejectReasons(self.0 | u8::from(attacked) << line as u8)
    }

    pub fn has(self, line: BoardLine) -> bool {
        self.0 >> line as u8 & 1 == 1
    }

    pub fn lines(self) -> impl Iterator<Item = BoardLine> {
        BoardLine::VARIANTS.iter().copied().filter(move |&line| self.has(line))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let blocked = if self == RejectReasons::BLOCKED { Some("blocked") } else { None };
        self.lines().map(BoardLine::into).chain(blocked)
    }
}
