//! The algorithms, a file each, and their registry.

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

pub use flag_arrays::implied;
pub use forward::NextLevel;
pub use properties::{Answers, Levels, Nodes, Piece, Properties, Reads, Tries};
pub use recorded::Recorded;

use super::Order;
use super::Removable::*;

macro_rules! listings {
    ($name:literal) => {
        [
            include_str!(concat!("../../assets/listings/", $name, ".java")),
            include_str!(concat!("../../assets/listings/", $name, ".cpp")),
            include_str!(concat!("../../assets/listings/", $name, ".py")),
        ]
    };
}

/// `stats` prints its rows in this order, so a new one goes last.
pub static REGISTRY: &[Properties] = &[
    Properties {
        name: "greedy",
        start: |setup| Box::new(greedy::Greedy::new(setup)),
        listings: listings!("greedy"),
        piece: Piece::Queen,
        levels: None,
        answers: Answers::Claims,
        nodes: Nodes::Unknown,
        reads: Reads::Unknown,
        takes_bugs: false,
        removable: &[],
        largest_replayed: 24,
    },
    Properties {
        name: "brute",
        start: |setup| Box::new(brute::Brute::new(setup)),
        listings: listings!("brute"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Columns, names: ["j", "i"], tries: Tries::Every }),
        answers: Answers::Solutions,
        nodes: Nodes::Every,
        reads: Reads::PairsOfFullBoards,
        takes_bugs: false,
        removable: &[],
        largest_replayed: 8,
    },
    Properties {
        name: "rooks",
        start: |setup| Box::new(rooks::Rooks::new(setup)),
        listings: listings!("rooks"),
        piece: Piece::Rook,
        levels: Some(Levels { order: Order::Columns, names: ["j", "i"], tries: Tries::Every }),
        answers: Answers::Permutations,
        nodes: Nodes::Distinct,
        reads: Reads::PerTest(1),
        takes_bugs: false,
        removable: &[],
        largest_replayed: 9,
    },
    Properties {
        name: "flags",
        start: |setup| Box::new(flags::Flags::new(setup)),
        listings: listings!("flags"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Columns, names: ["j", "i"], tries: Tries::Every }),
        answers: Answers::Solutions,
        nodes: Nodes::Safe,
        reads: Reads::Unknown,
        takes_bugs: true,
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
        largest_replayed: 11,
    },
    Properties {
        name: "scan",
        start: |setup| Box::new(scan::Scan::new(setup)),
        listings: listings!("scan"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Rows, names: ["y", "x"], tries: Tries::Every }),
        answers: Answers::Solutions,
        nodes: Nodes::Safe,
        reads: Reads::Unknown,
        takes_bugs: false,
        removable: &[],
        largest_replayed: 11,
    },
    Properties {
        name: "bitmask",
        start: |setup| Box::new(bitmask::Bitmask::new(setup)),
        listings: listings!("bitmask"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Columns, names: ["j", "i"], tries: Tries::Free }),
        answers: Answers::Solutions,
        nodes: Nodes::Safe,
        reads: Reads::PerCall(3),
        takes_bugs: false,
        removable: &[],
        largest_replayed: 11,
    },
    Properties {
        name: "promising",
        start: |setup| Box::new(promising::Promising::new(setup)),
        listings: listings!("promising"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Rows, names: ["row", "col"], tries: Tries::Every }),
        answers: Answers::Solutions,
        nodes: Nodes::Safe,
        reads: Reads::Unknown,
        takes_bugs: false,
        removable: &[Choose, TestSquare, TestSame, TestGap],
        largest_replayed: 11,
    },
    Properties {
        name: "forward",
        start: |setup| Box::new(forward::Forward::new(setup, NextLevel::First)),
        listings: listings!("forward"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Columns, names: ["j", "i"], tries: Tries::Free }),
        answers: Answers::Solutions,
        nodes: Nodes::Unknown,
        reads: Reads::Unknown,
        takes_bugs: false,
        removable: &[],
        largest_replayed: 13,
    },
    Properties {
        name: "mrv",
        start: |setup| Box::new(forward::Forward::new(setup, NextLevel::Fewest)),
        listings: listings!("mrv"),
        piece: Piece::Queen,
        levels: Some(Levels { order: Order::Columns, names: ["j", "i"], tries: Tries::Free }),
        answers: Answers::FewestFirst,
        nodes: Nodes::Unknown,
        reads: Reads::Unknown,
        takes_bugs: false,
        removable: &[],
        largest_replayed: 13,
    },
];
