//! Which search to run.

use super::algorithms::{Answers, Nodes, Piece, Tries};
use super::machine::Setup;
use super::{
    Algorithm, BoardLine, Bug, LeftOut, MAX_N, Order, Puzzle, Removable, Square, full_mask,
};

/// Two pieces that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub first: Square,
    pub second: Square,
    pub line: BoardLine,
}

/// Why a search makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchError {
    TakesNoBug,
    HasNoSuchLine(Removable),
    BugAndLeftOut,
    TakesNoPuzzle,
    OffBoard(Square),
    FixedAndBlocked(Square),
    FixedClash(Clash),
}

/// Everything that decides a run's events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub n: usize,
    pub algorithm: Algorithm,
    pub bug: Option<Bug>,
    pub without: LeftOut,
    pub order: Order,
    pub puzzle: Puzzle,
}

impl Search {
    pub fn new(n: usize, algorithm: Algorithm) -> Search {
        Search {
            n,
            algorithm,
            bug: None,
            without: LeftOut::default(),
            order: algorithm.default_order(),
            puzzle: Puzzle::default(),
        }
    }

    /// The same board and puzzle for another algorithm, as it should be. It takes `order` if it can.
    pub fn with_algorithm(&self, algorithm: Algorithm, order: Option<Order>) -> Search {
        let order = match order {
            Some(order) if algorithm.has_levels() => order,
            _ => algorithm.default_order(),
        };
        Search { algorithm, order, ..self.unchanged() }
    }

    /// With no bug, and with every line.
    pub fn unchanged(&self) -> Search {
        Search { bug: None, without: LeftOut::default(), ..self.clone() }
    }

    pub fn is_changed(&self) -> bool {
        self.bug.is_some() || !self.without.is_empty()
    }

    /// The lines that can be left out, in the order of the listing.
    pub fn removable(&self) -> &'static [Removable] {
        if self.bug.is_some() { &[] } else { self.algorithm.properties().removable }
    }

    /// The lines that have no effect.
    pub(super) fn useless(&self) -> LeftOut {
        self.without.lines().chain(self.bug.and_then(Bug::undoes)).collect()
    }

    /// Only a search that passes this may be run.
    pub fn validate(&self) -> Result<(), SearchError> {
        let Puzzle { blocked, fixed } = &self.puzzle;
        if self.bug.is_some() && !self.algorithm.properties().takes_bugs {
            return Err(SearchError::TakesNoBug);
        }
        if self.bug.is_some() && !self.without.is_empty() {
            return Err(SearchError::BugAndLeftOut);
        }
        if let Some(line) = self.without.lines().find(|line| !self.removable().contains(line)) {
            return Err(SearchError::HasNoSuchLine(line));
        }
        if !self.has_levels() && !self.puzzle.is_empty() {
            return Err(SearchError::TakesNoPuzzle);
        }
        let is_off_board = |square: &&Square| square.row.max(square.col) >= self.n;
        if let Some(&square) = blocked.iter().chain(fixed).find(is_off_board) {
            return Err(SearchError::OffBoard(square));
        }
        if let Some(&square) = blocked.intersection(fixed).next() {
            return Err(SearchError::FixedAndBlocked(square));
        }
        match self.clash(&Vec::from_iter(fixed.iter().copied())) {
            Some(clash) => Err(SearchError::FixedClash(clash)),
            None => Ok(()),
        }
    }

    pub(super) fn setup(&self) -> Setup {
        let Search { n, order, bug, without, .. } = *self;
        Setup { n, order, bug, without, useless: self.useless(), open: self.open_squares() }
    }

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

    /// Whether the puzzle leaves some row or column without a square.
    pub(super) fn has_closed_line(&self) -> bool {
        let levels = &self.open_squares()[..self.n];
        levels.contains(&0) || levels.iter().fold(0, |all, open| all | open) != full_mask(self.n)
    }

    /// Whether the search goes level by level, so that its queens are a path in a tree.
    pub fn has_levels(&self) -> bool {
        self.algorithm.has_levels()
    }

    pub fn piece(&self) -> Piece {
        self.algorithm.properties().piece
    }

    /// Whether what it reports as solutions may be wrong.
    pub fn only_claims(&self) -> bool {
        self.answers() == Answers::Claims
    }

    /// Whether turning or mirroring a solution always gives another.
    pub fn is_symmetric(&self) -> bool {
        !self.only_claims() && self.puzzle.is_empty()
    }

    /// A search that finds the same solutions in the same order, in the fewest steps.
    pub fn quickest(&self) -> Search {
        if self.answers() == Answers::Solutions {
            self.with_algorithm(Algorithm::known("bitmask"), Some(self.order))
        } else {
            self.clone()
        }
    }

    pub(super) fn answers(&self) -> Answers {
        if self.is_changed() { Answers::Claims } else { self.algorithm.properties().answers }
    }

    pub(super) fn nodes(&self) -> Nodes {
        if self.is_changed() { Nodes::Unknown } else { self.algorithm.properties().nodes }
    }

    /// Whether the sizes of its subtrees can be had without running it.
    pub(super) fn can_be_sized(&self) -> bool {
        match self.nodes() {
            Nodes::Safe | Nodes::Every => true,
            Nodes::Distinct => self.puzzle.is_empty(),
            Nodes::Unknown => false,
        }
    }

    /// The tests made by so many calls that place so many queens, unless that is over 64 bits.
    pub(super) fn tests_in(&self, calls: u64, placed: u64) -> Option<u64> {
        match self.algorithm.properties().levels?.tries {
            Tries::Every => calls.checked_mul(self.n as u64),
            Tries::Free => Some(placed),
        }
    }

    /// The line along which a piece attacks a square, if it does.
    pub fn attack(&self, piece: Square, square: Square) -> Option<BoardLine> {
        piece.line_to(square).filter(|&line| self.attacks_along(line))
    }

    pub fn attacks_along(&self, line: BoardLine) -> bool {
        self.piece() == Piece::Queen || matches!(line, BoardLine::Row | BoardLine::Column)
    }

    /// The first of `pieces` that attacks `square`.
    pub fn attacker(&self, pieces: &[Square], square: Square) -> Option<Clash> {
        pieces.iter().find_map(|&first| {
            Some(Clash { first, second: square, line: self.attack(first, square)? })
        })
    }

    /// The first piece that an earlier one attacks.
    pub fn clash(&self, pieces: &[Square]) -> Option<Clash> {
        (1..pieces.len()).find_map(|index| self.attacker(&pieces[..index], pieces[index]))
    }
}
