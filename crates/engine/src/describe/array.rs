//! A machine's arrays, grids and masks, and the meaning of their elements.

use super::Name;
use crate::{BoardLine, Order, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// The array's name in the displayed code.
    pub name: Name,
    /// The expression that the code uses to index the array, such as `j+i`.
    pub index: &'static str,
    pub holds: Holds,
    pub cells: Vec<Content>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// The array holds the choice made at each level.
    Choices,
    /// The array holds a flag for each board line of one kind, which is set if the line is taken.
    Flags(BoardLine),
    /// The array holds flags for the falling diagonals, indexed by distance from the main diagonal.
    FoldedFlags,
    /// The array is an N by N grid, indexed by level and then by choice, with 1 where a queen
    /// stands.
    Board,
    /// The array holds one mask per call: the squares of the call's level that are attacked along
    /// the given line, or the free squares if no line is given.
    Masks(Option<BoardLine>),
    /// The array holds a mask of the remaining free squares for each empty level.
    FreeSquares,
    /// The array holds the queens, oldest first, each encoded as row × N + column.
    Squares,
    /// The array belongs to a student's program, and may hold anything.
    Traced(Indices),
}

/// The layout of an array in a student's program, which is the same at every step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indices {
    /// The lowest index, which may be negative for a set or a map.
    pub first: i64,
    /// The number of columns, if the array has two dimensions.
    pub columns: Option<usize>,
    /// The display width of the array's widest value.
    pub digits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The element's value has no meaning at this step.
    Unused,
    Value(u32),
    /// The element holds a stale value, which is shown only for a program that might print it.
    Old(u32),
    /// `Int`, `Flag` and `Letter` occur only in the arrays of a student's program.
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
    /// Describes the `pos` array. Only the elements whose bit is set in `levels` are in use.
    pub fn choices(index: &'static str, pos: &[u8], levels: u32) -> Array {
        let element = |(level, &choice): (usize, &u8)| {
            if levels >> level & 1 == 1 { Content::Value(choice.into()) } else { Content::Unused }
        };
        let cells = pos.iter().enumerate().map(element).collect();
        Array { name: "pos".into(), index, holds: Holds::Choices, cells }
    }

    /// Fills the unused elements with the stale values that they still hold.
    pub fn with_stale_values(mut self, values: &[u8]) -> Array {
        for (element, &value) in self.cells.iter_mut().zip(values) {
            if *element == Content::Unused {
                *element = Content::Old(value.into());
            }
        }
        self
    }

    pub fn from_bits(
        name: &'static str,
        index: &'static str,
        holds: Holds,
        bits: impl IntoIterator<Item = bool>,
    ) -> Array {
        let cells = bits.into_iter().map(|bit| Content::Value(bit.into())).collect();
        Array { name: name.into(), index, holds, cells }
    }

    /// Returns the kind of board line that the array's elements describe.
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

    /// Returns the length of a row, if the array has two dimensions.
    pub fn columns(&self, n: usize) -> Option<usize> {
        match self.holds {
            Holds::Board => Some(n),
            Holds::Traced(indices) => indices.columns,
            _ => None,
        }
    }

    /// Returns the index that the program uses for the array's first element.
    pub fn first(&self) -> i64 {
        if let Holds::Traced(indices) = self.holds { indices.first } else { 0 }
    }

    /// Returns the kind of board line that the flags describe, if this is a flag array.
    pub fn flag_line(&self) -> Option<BoardLine> {
        match self.holds {
            Holds::Flags(_) | Holds::FoldedFlags => self.line(),
            _ => None,
        }
    }

    /// Returns the element that represents `square`, or the board line through `square`.
    pub fn cell_of(&self, square: Square, order: Order, n: usize) -> Option<CellId> {
        let (level, choice) = order.locate(square);
        let index = match self.holds {
            Holds::Choices | Holds::Masks(_) | Holds::FreeSquares => level,
            Holds::Flags(line) => order.index(line, square, n),
            Holds::FoldedFlags => level.abs_diff(choice),
            Holds::Board => level * n + choice,
            Holds::Squares => {
                let number = Content::Value((square.row * n + square.col) as u32);
                self.cells.iter().position(|&element| element == number)?
            }
            Holds::Traced(_) => return None,
        };
        Some(CellId { array: self.name, index })
    }

    /// Returns the squares that the element at `index` represents.
    pub fn squares_of(&self, index: usize, order: Order, n: usize) -> impl Iterator<Item = Square> {
        let element = Some(CellId { array: self.name, index });
        Square::all(n).filter(move |&square| self.cell_of(square, order, n) == element)
    }

    /// Returns whether the elements are bits, where 0 means that there is no queen.
    pub fn is_of_bits(&self) -> bool {
        matches!(self.holds, Holds::Flags(_) | Holds::FoldedFlags | Holds::Board)
    }

    pub fn is_set(&self, index: usize) -> bool {
        self.cells[index] == Content::Value(1)
    }

    /// Returns whether the flag at `index` is inconsistent with the queens on the board.
    pub fn disagrees(&self, index: usize, queens: &[Square], order: Order, n: usize) -> bool {
        let Some(line) = self.flag_line() else { return false };
        let is_taken = |square| queens.iter().any(|&queen| line.joins(queen, square));
        self.squares_of(index, order, n).any(|square| is_taken(square) != self.is_set(index))
    }
}
