//! What the registry states about each algorithm. The engine takes a short cut only where these
//! allow it, so none of them has a default.

use crate::machine::Setup;
use crate::stepping::AnyMachine;
use crate::{Order, Removable};

pub struct Properties {
    /// For `--algorithm`, and its section of the catalogs.
    pub name: &'static str,
    pub start: fn(Setup) -> Box<dyn AnyMachine>,
    /// In Java, C++ and Python.
    pub listings: [&'static str; 3],
    pub piece: Piece,
    /// `None` if it does not go level by level.
    pub levels: Option<Levels>,
    pub answers: Answers,
    pub nodes: Nodes,
    pub reads: Reads,
    pub takes_bugs: bool,
    /// In the order of the listing.
    pub removable: &'static [Removable],
    /// The largest board whose whole run can be stepped through in about a second.
    pub largest_replayed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Queen,
    Rook,
}

#[derive(Clone, Copy)]
pub struct Levels {
    /// What one level is, unless the course says otherwise.
    pub order: Order,
    /// What the listing calls a level, and a choice within it.
    pub names: [&'static str; 2],
    pub tries: Tries,
}

/// The squares that a level's loop goes over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tries {
    Every,
    /// Only those that get a queen, so there is no `reject`.
    Free,
}

/// What it reports as solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// Exactly the N-Queens solutions, in ascending order of `pos`.
    Solutions,
    /// The same, in the order of a search that takes the level with the fewest squares first.
    FewestFirst,
    /// Every permutation, in ascending order.
    Permutations,
    /// Boards that may be wrong.
    Claims,
}

/// The placings that make up its tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nodes {
    /// Those that no queen attacks, with the levels in ascending order.
    Safe,
    /// Those whose choice no other level has taken.
    Distinct,
    Every,
    /// They can be known only by running it.
    Unknown,
}

/// How the cells that its tests read can be worked out from the size of its tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    PerCall(u64),
    PerTest(u64),
    /// Two for each pair of queens on a full board, up to the first pair that attacks.
    PairsOfFullBoards,
    /// They can be known only by running it.
    Unknown,
}
