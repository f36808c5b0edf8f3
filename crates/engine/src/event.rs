//! What one step of a search can be.

use strum::{IntoStaticStr, VariantArray};

use super::{BoardLine, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Event {
    /// The square passed its test: a queen goes on it and its flags are set.
    Place(Square),
    /// The square failed its test.
    Reject(Square, Reasons),
    /// The algorithm reports a full board, rightly or not.
    Solution,
    /// The algorithm gives up a finished attempt.
    Discard,
    /// The last `place` left this level with no square.
    Wipeout(usize),
    /// The queen comes off and its flags are cleared.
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

impl From<BoardLine> for Reasons {
    #[inline(always)]
    fn from(line: BoardLine) -> Reasons {
        Reasons::NONE.with(line, true)
    }
}

/// Why a square failed: a set of lines, or the puzzle's block alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reasons(u8);

impl Reasons {
    pub const NONE: Reasons = Reasons(0);
    pub const BLOCKED: Reasons = Reasons(1 << BoardLine::VARIANTS.len());

    /// Every line along which one of `queens` attacks `square`.
    pub fn against(square: Square, queens: impl Iterator<Item = Square>) -> Reasons {
        let lines = queens.filter_map(|queen| queen.line_to(square));
        lines.fold(Reasons::NONE, |reasons, line| reasons.with(line, true))
    }

    /// Adds `line` if it is `attacked`.
    pub fn with(self, line: BoardLine, attacked: bool) -> Reasons {
        Reasons(self.0 | u8::from(attacked) << line as u8)
    }

    pub fn has(self, line: BoardLine) -> bool {
        self.0 >> line as u8 & 1 == 1
    }

    pub fn lines(self) -> impl Iterator<Item = BoardLine> {
        BoardLine::VARIANTS.iter().copied().filter(move |&line| self.has(line))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.lines().map(BoardLine::into).chain((self == Reasons::BLOCKED).then_some("blocked"))
    }
}
