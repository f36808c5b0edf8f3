//! The settings that define a search, and their validation.

use super::algorithms::{OutputKind, Piece, SquaresVisitedByLoop, TreeKind};
use super::machine::MachineSetup;
use super::{
    Algorithm, BoardLine, Bug, FillOrder, LeftOutLines, MAX_N, Puzzle, RemovableLine, Square,
    full_mask,
};

/// Two pieces that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub first: Square,
    pub second: Square,
    pub line: BoardLine,
}

/// Why a search's settings are invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchError {
    BugNotSupported,
    NoSuchLine(RemovableLine),
    BugAndLeftOut,
    PuzzleNotSupported,
    OffBoard(Square),
    FixedAndBlocked(Square),
    FixedQueensConflict(Conflict),
}

/// All the settings that determine the events of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub n: usize,
    pub algorithm: Algorithm,
    pub bug: Option<Bug>,
    pub left_out: LeftOutLines,
    pub order: FillOrder,
    pub puzzle: Puzzle,
}

impl Search {
    pub fn new(n: usize, algorithm: Algorithm) -> Search {
        Search {
            n,
            algorithm,
            bug: None,
            left_out: LeftOutLines::default(),
            order: algorithm.default_order(),
            puzzle: Puzzle::default(),
        }
    }

    /// Returns a search of the same board and puzzle with another algorithm, with no bug and no
    /// lines left out. `order` is used only if the algorithm has levels.
    pub fn with_algorithm(&self, algorithm: Algorithm, order: Option<FillOrder>) -> Search {
        let order = match order {
            Some(order) if algorithm.fills_rows_or_columns_in_turn() => order,
            _ => algorithm.default_order(),
        };
        Search { algorithm, order, ..self.without_bug_or_left_out_lines() }
    }

    /// Returns this search with no bug and no lines left out.
    pub fn without_bug_or_left_out_lines(&self) -> Search {
        Search { bug: None, left_out: LeftOutLines::default(), ..self.clone() }
    }

    pub fn has_bug_or_left_out_lines(&self) -> bool {
        self.bug.is_some() || !self.left_out.is_empty()
    }

    /// Returns the lines that can be left out, in the order in which they appear in the code.
    pub fn removable_lines(&self) -> &'static [RemovableLine] {
        if self.bug.is_some() { &[] } else { self.algorithm.properties().removable }
    }

    /// Returns the lines that have no effect, because they are left out or disabled by a bug.
    pub(super) fn ineffective_lines(&self) -> LeftOutLines {
        self.left_out.lines().chain(self.bug.and_then(Bug::disabled_line)).collect()
    }

    /// Checks that the settings are consistent. Only a search that passes this check may be run.
    pub fn validate(&self) -> Result<(), SearchError> {
        let Puzzle { blocked, fixed } = &self.puzzle;
        if self.bug.is_some() && !self.algorithm.properties().supports_bugs {
            return Err(SearchError::BugNotSupported);
        }
        if self.bug.is_some() && !self.left_out.is_empty() {
            return Err(SearchError::BugAndLeftOut);
        }
        if let Some(line) =
            self.left_out.lines().find(|line| !self.removable_lines().contains(line))
        {
            return Err(SearchError::NoSuchLine(line));
        }
        if !self.fills_rows_or_columns_in_turn() && !self.puzzle.is_empty() {
            return Err(SearchError::PuzzleNotSupported);
        }
        let is_off_board = |square: &&Square| square.row.max(square.col) >= self.n;
        if let Some(&square) = blocked.iter().chain(fixed).find(is_off_board) {
            return Err(SearchError::OffBoard(square));
        }
        if let Some(&square) = blocked.intersection(fixed).next() {
            return Err(SearchError::FixedAndBlocked(square));
        }
        match self.first_conflict(&Vec::from_iter(fixed.iter().copied())) {
            Some(clash) => Err(SearchError::FixedQueensConflict(clash)),
            None => Ok(()),
        }
    }

    pub(super) fn setup(&self) -> MachineSetup {
        let Search { n, order, bug, left_out: without, .. } = *self;
        MachineSetup {
            n,
            order,
            bug,
            without,
            ineffective: self.ineffective_lines(),
            open: self.allowed_squares_by_level(),
        }
    }

    /// Returns, for each level, a mask of the choices that the puzzle allows.
    pub fn allowed_squares_by_level(&self) -> [u32; MAX_N] {
        let mut open = [full_mask(self.n); MAX_N];
        for (level, choice) in
            self.puzzle.blocked.iter().map(|&square| self.order.level_and_choice(square))
        {
            open[level] &= !(1 << choice);
        }
        for (level, choice) in
            self.puzzle.fixed.iter().map(|&square| self.order.level_and_choice(square))
        {
            open[level] &= 1 << choice;
        }
        open
    }

    /// Returns whether the puzzle allows a queen on `square`.
    pub fn puzzle_allows_square(&self, square: Square) -> bool {
        let takes_same_level =
            |&fixed: &Square| fixed != square && self.order.level_line_kind().joins(fixed, square);
        !self.puzzle.blocked.contains(&square) && !self.puzzle.fixed.iter().any(takes_same_level)
    }

    /// Returns whether the blocked squares and fixed queens leave some row or column with no square
    /// on which a queen is allowed.
    pub(super) fn has_fully_blocked_row_or_column(&self) -> bool {
        let levels = &self.allowed_squares_by_level()[..self.n];
        levels.contains(&0) || levels.iter().fold(0, |all, open| all | open) != full_mask(self.n)
    }

    /// Returns whether the search fills one row or column (one level) at a time, so that its queens
    /// form a path in a search tree.
    pub fn fills_rows_or_columns_in_turn(&self) -> bool {
        self.algorithm.fills_rows_or_columns_in_turn()
    }

    pub fn piece(&self) -> Piece {
        self.algorithm.properties().piece
    }

    /// Returns whether the search may report boards that are not solutions.
    pub fn may_report_invalid_boards(&self) -> bool {
        self.output_kind() == OutputKind::Unverified
    }

    /// Returns whether rotating or reflecting a solution always gives another solution.
    pub fn is_symmetric(&self) -> bool {
        !self.may_report_invalid_boards() && self.puzzle.is_empty()
    }

    /// Returns a search that finds the same solutions in the same order, in the fewest steps.
    pub fn fastest_equivalent(&self) -> Search {
        if self.output_kind() == OutputKind::Solutions {
            self.with_algorithm(Algorithm::from_name_or_panic("bitmask"), Some(self.order))
        } else {
            self.clone()
        }
    }

    pub(super) fn output_kind(&self) -> OutputKind {
        if self.has_bug_or_left_out_lines() {
            OutputKind::Unverified
        } else {
            self.algorithm.properties().answers
        }
    }

    pub(super) fn tree_kind(&self) -> TreeKind {
        if self.has_bug_or_left_out_lines() {
            TreeKind::Unknown
        } else {
            self.algorithm.properties().nodes
        }
    }

    /// Returns whether the sizes of the search's subtrees can be computed without stepping through
    /// them.
    pub(super) fn can_compute_subtree_sizes(&self) -> bool {
        match self.tree_kind() {
            TreeKind::Safe | TreeKind::Every => true,
            TreeKind::Distinct => self.puzzle.is_empty(),
            TreeKind::Unknown => false,
        }
    }

    /// Returns the number of squares tested by `calls` recursive calls that place `placed` queens
    /// in total, or `None` if the number overflows 64 bits.
    pub(super) fn count_tested_squares(&self, calls: u64, placed: u64) -> Option<u64> {
        match self.algorithm.properties().levels?.tries {
            SquaresVisitedByLoop::Every => calls.checked_mul(self.n as u64),
            SquaresVisitedByLoop::Free => Some(placed),
        }
    }

    /// Returns the line along which `piece` attacks `square`, if it attacks the square.
    pub fn attack_line(&self, piece: Square, square: Square) -> Option<BoardLine> {
        piece.board_line_to(square).filter(|&line| self.attacks_along(line))
    }

    pub fn attacks_along(&self, line: BoardLine) -> bool {
        self.piece() == Piece::Queen || matches!(line, BoardLine::Row | BoardLine::Column)
    }

    /// Returns the attack on `square` by the first of `pieces` that attacks it.
    pub fn first_attack_on(&self, pieces: &[Square], square: Square) -> Option<Conflict> {
        pieces.iter().find_map(|&first| {
            Some(Conflict { first, second: square, line: self.attack_line(first, square)? })
        })
    }

    /// Finds the first of `pieces` that is attacked by an earlier piece.
    pub fn first_conflict(&self, pieces: &[Square]) -> Option<Conflict> {
        (1..pieces.len()).find_map(|index| self.first_attack_on(&pieces[..index], pieces[index]))
    }
}
