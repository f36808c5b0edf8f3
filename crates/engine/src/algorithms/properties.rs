//! The properties that the registry states for each algorithm. The engine uses an optimization,
//! such as skipping a subtree, only when these properties allow it. None of them has a default, so
//! each algorithm must state them all.

use crate::machine::MachineSetup;
use crate::stepping::AnyMachine;
use crate::{FillOrder, RemovableLine};

pub struct AlgorithmProperties {
    /// The algorithm's name for `--algorithm`, which also names its section in the message
    /// catalogs.
    pub name: &'static str,
    pub start: fn(MachineSetup) -> Box<dyn AnyMachine>,
    /// The algorithm's source code in Java, C++ and Python, in that order.
    pub listings: [&'static str; 3],
    pub piece: Piece,
    /// How the algorithm fills the board one row or column (one level) at a time, or `None` if it
    /// does not search that way.
    pub levels: Option<LevelProperties>,
    pub answers: OutputKind,
    pub nodes: TreeKind,
    pub reads: ReadCountFormula,
    pub supports_bugs: bool,
    /// The lines that the user can leave out, in the order in which they appear in the code.
    pub removable: &'static [RemovableLine],
    /// The largest board whose whole run can be stepped through in about a second.
    pub max_replayed_n: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Queen,
    Rook,
}

#[derive(Clone, Copy)]
pub struct LevelProperties {
    /// Whether a level is a row or a column, unless the course settings choose the order.
    pub order: FillOrder,
    /// The variable names that the code uses for a level and for a choice within that level.
    pub names: [&'static str; 2],
    pub tries: SquaresVisitedByLoop,
}

/// Which squares the loop over a level visits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SquaresVisitedByLoop {
    Every,
    /// The loop visits only the squares that get a queen, so there are no `reject` events.
    Free,
}

/// What an algorithm reports as its solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    /// The algorithm reports exactly the N-Queens solutions, in ascending order of `pos`.
    Solutions,
    /// The algorithm reports exactly the N-Queens solutions, but not necessarily in ascending
    /// order, because it always fills the row or column with the fewest free squares next.
    FewestFirst,
    /// The algorithm reports every permutation, in ascending order.
    Permutations,
    /// The algorithm reports boards that may not be solutions.
    Unverified,
}

/// Which placements are nodes of an algorithm's search tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TreeKind {
    /// The nodes are the placements that no queen attacks, and the levels are filled in ascending
    /// order.
    Safe,
    /// The nodes are the placements in which no two pieces share a row or a column. Diagonals are
    /// ignored.
    Distinct,
    Every,
    /// The nodes can be found only by running the algorithm.
    Unknown,
}

/// How to compute the number of array reads in an algorithm's tests from the size of its tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadCountFormula {
    PerCall(u64),
    PerTest(u64),
    /// The tests make two reads for each pair of queens on a full board, up to the first attacking
    /// pair.
    PairsOfFullBoards,
    /// The reads can be counted only by running the algorithm.
    Unknown,
}
