//! The registry of algorithms. Each algorithm is implemented in its own file.

mod bitmask;
mod brute;
mod flag_arrays;
mod flag_lines;
mod flags;
mod forward;
mod greedy;
mod promising;
mod properties;
mod recorded;
mod rooks;
mod scan;
mod stack;

pub use flag_arrays::snapshot_from_queens;
pub use forward::LevelSelection;
pub use properties::{
    AlgorithmProperties, LevelProperties, OutputKind, Piece, ReadCountFormula,
    SquaresVisitedByLoop, TreeKind,
};
pub use recorded::ReplayMachine;

use super::FillOrder;
use super::RemovableLine::*;

macro_rules! listings {
    ($name:literal) => {
        [
            include_str!(concat!("../../assets/listings/", $name, ".java")),
            include_str!(concat!("../../assets/listings/", $name, ".cpp")),
            include_str!(concat!("../../assets/listings/", $name, ".py")),
        ]
    };
}

/// All the algorithms. The `stats` command prints its rows in this order, so add a new algorithm at
/// the end.
pub static REGISTRY: &[AlgorithmProperties] = &[
    AlgorithmProperties {
        name: "greedy",
        start: |setup| Box::new(greedy::GreedyMachine::new(setup)),
        listings: listings!("greedy"),
        piece: Piece::Queen,
        levels: None,
        answers: OutputKind::Unverified,
        nodes: TreeKind::Unknown,
        reads: ReadCountFormula::Unknown,
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 24,
    },
    AlgorithmProperties {
        name: "brute",
        start: |setup| Box::new(brute::BruteForceMachine::new(setup)),
        listings: listings!("brute"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Columns,
            names: ["j", "i"],
            tries: SquaresVisitedByLoop::Every,
        }),
        answers: OutputKind::Solutions,
        nodes: TreeKind::Every,
        reads: ReadCountFormula::PairsOfFullBoards,
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 8,
    },
    AlgorithmProperties {
        name: "rooks",
        start: |setup| Box::new(rooks::RooksMachine::new(setup)),
        listings: listings!("rooks"),
        piece: Piece::Rook,
        levels: Some(LevelProperties {
            order: FillOrder::Columns,
            names: ["j", "i"],
            tries: SquaresVisitedByLoop::Every,
        }),
        answers: OutputKind::Permutations,
        nodes: TreeKind::Distinct,
        reads: ReadCountFormula::PerTest(1),
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 9,
    },
    AlgorithmProperties {
        name: "flags",
        start: |setup| Box::new(flags::FlagsMachine::new(setup)),
        listings: listings!("flags"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Columns,
            names: ["j", "i"],
            tries: SquaresVisitedByLoop::Every,
        }),
        answers: OutputKind::Solutions,
        nodes: TreeKind::Safe,
        reads: ReadCountFormula::Unknown,
        supports_bugs: true,
        removable: &[
            TestStraight,
            TestRising,
            TestFalling,
            Choose,
            Place,
            Undo,
            MarkStraight,
            MarkRising,
            MarkFalling,
        ],
        max_replayed_n: 11,
    },
    AlgorithmProperties {
        name: "scan",
        start: |setup| Box::new(scan::BoardScanMachine::new(setup)),
        listings: listings!("scan"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Rows,
            names: ["y", "x"],
            tries: SquaresVisitedByLoop::Every,
        }),
        answers: OutputKind::Solutions,
        nodes: TreeKind::Safe,
        reads: ReadCountFormula::Unknown,
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 11,
    },
    AlgorithmProperties {
        name: "bitmask",
        start: |setup| Box::new(bitmask::BitmaskMachine::new(setup)),
        listings: listings!("bitmask"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Columns,
            names: ["j", "i"],
            tries: SquaresVisitedByLoop::Free,
        }),
        answers: OutputKind::Solutions,
        nodes: TreeKind::Safe,
        reads: ReadCountFormula::PerCall(3),
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 11,
    },
    AlgorithmProperties {
        name: "promising",
        start: |setup| Box::new(promising::PromisingMachine::new(setup)),
        listings: listings!("promising"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Rows,
            names: ["row", "col"],
            tries: SquaresVisitedByLoop::Every,
        }),
        answers: OutputKind::Solutions,
        nodes: TreeKind::Safe,
        reads: ReadCountFormula::Unknown,
        supports_bugs: false,
        removable: &[Choose, TestSquare, TestSame, TestGap],
        max_replayed_n: 11,
    },
    AlgorithmProperties {
        name: "forward",
        start: |setup| Box::new(forward::ForwardCheckingMachine::new(setup, LevelSelection::First)),
        listings: listings!("forward"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Columns,
            names: ["j", "i"],
            tries: SquaresVisitedByLoop::Free,
        }),
        answers: OutputKind::Solutions,
        nodes: TreeKind::Unknown,
        reads: ReadCountFormula::Unknown,
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 13,
    },
    AlgorithmProperties {
        name: "mrv",
        start: |setup| {
            Box::new(forward::ForwardCheckingMachine::new(setup, LevelSelection::Fewest))
        },
        listings: listings!("mrv"),
        piece: Piece::Queen,
        levels: Some(LevelProperties {
            order: FillOrder::Columns,
            names: ["j", "i"],
            tries: SquaresVisitedByLoop::Free,
        }),
        answers: OutputKind::FewestFirst,
        nodes: TreeKind::Unknown,
        reads: ReadCountFormula::Unknown,
        supports_bugs: false,
        removable: &[],
        max_replayed_n: 13,
    },
];
