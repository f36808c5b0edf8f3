//! A machine's data: its arrays, grids and masks, and what their cells stand for.

use super::Name;
use crate::{BoardLine, Order, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// As the listing calls it.
    pub name: Name,
    /// The formula for its index, such as `j+i`.
    pub index: &'static str,
    pub holds: Holds,
    pub cells: Vec<Content>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// For each level, the choice made there.
    Choices,
    /// For each line of one kind, whether it is taken.
    Flags(BoardLine),
    /// Like `Flags(Falling)`, but indexed by the distance from the main diagonal.
    FoldedFlags,
    /// N rows of N cells, by level and then by choice: 1 where a queen stands.
    Board,
    /// For each call, a mask of its level's squares: those attacked along a line, or the free ones.
    Masks(Option<BoardLine>),
    /// For each empty level, a mask of the squares that it has left.
    FreeSquares,
    /// The queens, oldest first, each as row × N + column.
    Squares,
    /// Whatever a student's program keeps in it.
    Traced(Indices),
}

/// How a student's array is laid out. It is the same at every step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indices {
    /// A set or a map may start below 0.
    pub first: i64,
    /// Only if it has two dimensions.
    pub columns: Option<usize>,
    /// The width of its widest value.
    pub digits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// What it holds means nothing now.
    Unused,
    Value(u32),
    /// Left over from earlier. Only a program that may print such a value shows it.
    Old(u32),
    /// These three are in a student's arrays.
    Int(i64),
    Flag(bool),
    Letter(char),
}

impl Content {
    pub fn value(self) -> Option<u32> {
        match self {
            Content::Value(value) => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellId {
    pub array: Name,
    pub index: usize,
}

impl Array {
    /// `pos`, of which only the `levels` in a mask are in use.
    pub fn choices(index: &'static str, pos: &[u8], levels: u32) -> Array {
        let cell = |(level, &choice): (usize, &u8)| {
            if levels >> level & 1 == 1 { Content::Value(choice.into()) } else { Content::Unused }
        };
        let cells = pos.iter().enumerate().map(cell).collect();
        Array { name: "pos".into(), index, holds: Holds::Choices, cells }
    }

    /// Shows what the cells that are not in use still hold.
    pub fn with_old_values(mut self, values: &[u8]) -> Array {
        for (cell, &value) in self.cells.iter_mut().zip(values) {
            if *cell == Content::Unused {
                *cell = Content::Old(value.into());
            }
        }
        self
    }

    pub fn of_bits(
        name: &'static str,
        index: &'static str,
        holds: Holds,
        bits: impl IntoIterator<Item = bool>,
    ) -> Array {
        let cells = bits.into_iter().map(|bit| Content::Value(bit.into())).collect();
        Array { name: name.into(), index, holds, cells }
    }

    /// The kind of line that its cells speak of.
    pub fn line(&self) -> Option<BoardLine> {
        match self.holds {
            Holds::Flags(line) | Holds::Masks(Some(line)) => Some(line),
            Holds::FoldedFlags => Some(BoardLine::Falling),
            Holds::Choices
            | Holds::Board
            | Holds::Masks(None)
            | Holds::FreeSquares
            | Holds::Squares
            | Holds::Traced(_) => None,
        }
    }

    /// The length of a row, if it has two dimensions.
    pub fn columns(&self, n: usize) -> Option<usize> {
        match self.holds {
            Holds::Board => Some(n),
            Holds::Traced(indices) => indices.columns,
            _ => None,
        }
    }

    /// The index of its first cell, as the program has it.
    pub fn first(&self) -> i64 {
        if let Holds::Traced(indices) = self.holds { indices.first } else { 0 }
    }

    /// The kind of line, if this is an array of flags.
    pub fn flag_line(&self) -> Option<BoardLine> {
        self.line().filter(|_| matches!(self.holds, Holds::Flags(_) | Holds::FoldedFlags))
    }

    /// The cell that stands for a square, or for the line through it.
    pub fn cell_of(&self, square: Square, order: Order, n: usize) -> Option<CellId> {
        let (level, choice) = order.locate(square);
        let index = match self.holds {
            Holds::Choices | Holds::Masks(_) | Holds::FreeSquares => level,
            Holds::Flags(line) => order.index(line, square, n),
            Holds::FoldedFlags => level.abs_diff(choice),
            Holds::Board => level * n + choice,
            Holds::Squares => {
                let number = Content::Value((square.row * n + square.col) as u32);
                self.cells.iter().position(|&cell| cell == number)?
            }
            Holds::Traced(_) => return None,
        };
        Some(CellId { array: self.name, index })
    }

    /// The squares that a cell stands for.
    pub fn squares_of(&self, index: usize, order: Order, n: usize) -> impl Iterator<Item = Square> {
        let cell = Some(CellId { array: self.name, index });
        Square::all(n).filter(move |&square| self.cell_of(square, order, n) == cell)
    }

    /// Whether a cell that holds 0 stands for no queen.
    pub fn is_of_bits(&self) -> bool {
        matches!(self.holds, Holds::Flags(_) | Holds::FoldedFlags | Holds::Board)
    }

    pub fn is_set(&self, index: usize) -> bool {
        self.cells[index] == Content::Value(1)
    }

    /// True if the flag disagrees with the queens.
    pub fn disagrees(&self, index: usize, queens: &[Square], order: Order, n: usize) -> bool {
        let Some(line) = self.flag_line() else { return false };
        let is_taken = |square| queens.iter().any(|&queen| line.joins(queen, square));
        self.squares_of(index, order, n).any(|square| is_taken(square) != self.is_set(index))
    }
}
