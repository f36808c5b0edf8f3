//! Which search to run.

use strum::{IntoStaticStr, VariantArray};

use super::{Line, Order, Puzzle, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Flags,
    Rooks,
    Brute,
    Scan,
    Bitmask,
    Greedy,
}

impl Algorithm {
    /// In the order in which a course meets them.
    pub const ALL: [Algorithm; 6] = [
        Algorithm::Greedy,
        Algorithm::Brute,
        Algorithm::Rooks,
        Algorithm::Flags,
        Algorithm::Scan,
        Algorithm::Bitmask,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Flags => "flags",
            Algorithm::Rooks => "rooks",
            Algorithm::Brute => "brute",
            Algorithm::Scan => "scan",
            Algorithm::Bitmask => "bitmask",
            Algorithm::Greedy => "greedy",
        }
    }

    pub fn default_order(self) -> Order {
        match self {
            Algorithm::Scan | Algorithm::Greedy => Order::Rows,
            _ => Order::Columns,
        }
    }
}

/// One changed line of `flags`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Bug {
    LastRow,
    NoUndo,
    AbsIndex,
    OneDiagonal,
}

/// Two pieces that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub first: Square,
    pub second: Square,
    pub line: Line,
}

/// Everything that decides a run's events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub n: usize,
    pub algorithm: Algorithm,
    /// Only with `flags`.
    pub bug: Option<Bug>,
    pub order: Order,
    pub puzzle: Puzzle,
}

impl Search {
    pub fn new(n: usize, algorithm: Algorithm) -> Search {
        Search {
            n,
            algorithm,
            bug: None,
            order: algorithm.default_order(),
            puzzle: Puzzle::default(),
        }
    }

    /// The same board and puzzle for another algorithm, with no bug. It takes `order` if it can.
    pub fn with_algorithm(&self, algorithm: Algorithm, order: Option<Order>) -> Search {
        let order =
            order.filter(|_| algorithm != Algorithm::Greedy).unwrap_or(algorithm.default_order());
        Search { algorithm, order, bug: None, ..self.clone() }
    }

    /// Whether the search goes level by level, so that its queens are a path in a tree.
    pub fn has_levels(&self) -> bool {
        self.algorithm != Algorithm::Greedy
    }

    /// Whether the search finds exactly the true N-Queens solutions.
    pub fn solves_queens(&self) -> bool {
        self.bug.is_none() && !matches!(self.algorithm, Algorithm::Rooks | Algorithm::Greedy)
    }

    /// Whether its nodes are just the safe placings, which the fast counter can size.
    pub fn has_queens_tree(&self) -> bool {
        self.solves_queens() && self.algorithm != Algorithm::Brute
    }

    /// Whether turning or mirroring a solution always gives another.
    pub fn is_symmetric(&self) -> bool {
        self.bug.is_none() && self.has_levels() && self.puzzle.is_empty()
    }

    /// The line along which a piece attacks a square, if it does.
    pub fn attack(&self, piece: Square, square: Square) -> Option<Line> {
        piece.line_to(square).filter(|&line| self.attacks_along(line))
    }

    pub fn attacks_along(&self, line: Line) -> bool {
        self.algorithm != Algorithm::Rooks || matches!(line, Line::Row | Line::Column)
    }

    /// Whether an attack matters to this search. One along the piece's own level does not: the
    /// search never tests there again.
    pub fn threatens(&self, piece: Square, square: Square) -> bool {
        self.attack(piece, square)
            .is_some_and(|line| !self.has_levels() || line != self.order.level_line())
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
