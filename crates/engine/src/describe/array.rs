//! A machine's arrays, grids and masks, and the meaning of their elements.

use super::InlineIdentifier;
use crate::{BoardLine, FillOrder, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArraySnapshot {
    /// The array's name in the displayed code.
    pub name: InlineIdentifier,
    /// The expression that the code uses to index the array, such as `j+i`.
    pub index: &'static str,
    pub kind: ArrayKind,
    pub elements: Vec<ElementValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayKind {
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
    Traced(ArrayLayout),
}

/// The layout of an array in a student's program, which is the same at every step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayLayout {
    /// The lowest index, which may be negative for a set or a map.
    pub first_index: i64,
    /// The number of columns, if the array has two dimensions.
    pub row_length: Option<usize>,
    /// The display width of the array's widest value.
    pub digits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementValue {
    /// The element's value has no meaning at this step.
    Unused,
    Value(u32),
    /// The element holds a stale value, which is shown only for a program that might print it.
    Stale(u32),
    /// `Int`, `Flag` and `Letter` occur only in the arrays of a student's program.
    Int(i64),
    Flag(bool),
    Letter(char),
}

impl ElementValue {
    pub fn value(self) -> Option<u32> {
        match self {
            ElementValue::Value(value) => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ElementId {
    pub array: InlineIdentifier,
    pub index: usize,
}

impl ArraySnapshot {
    /// Describes the `pos` array. Only the elements whose bit is set in `levels` are in use.
    pub fn from_pos(index: &'static str, pos: &[u8], levels: u32) -> ArraySnapshot {
        let element = |(level, &choice): (usize, &u8)| {
            if levels >> level & 1 == 1 {
                ElementValue::Value(choice.into())
            } else {
                ElementValue::Unused
            }
        };
        let cells = pos.iter().enumerate().map(element).collect();
        ArraySnapshot { name: "pos".into(), index, kind: ArrayKind::Choices, elements: cells }
    }

    /// Fills the unused elements with the stale values that they still hold.
    pub fn with_stale_values(mut self, values: &[u8]) -> ArraySnapshot {
        for (element, &value) in self.elements.iter_mut().zip(values) {
            if *element == ElementValue::Unused {
                *element = ElementValue::Stale(value.into());
            }
        }
        self
    }

    pub fn from_bits(
        name: &'static str,
        index: &'static str,
        holds: ArrayKind,
        bits: impl IntoIterator<Item = bool>,
    ) -> ArraySnapshot {
        let cells = bits.into_iter().map(|bit| ElementValue::Value(bit.into())).collect();
        ArraySnapshot { name: name.into(), index, kind: holds, elements: cells }
    }

    /// Returns whether the array tracks rows, columns, rising diagonals or falling diagonals, or
    /// `None` if it tracks none of these.
    pub fn board_line_kind(&self) -> Option<BoardLine> {
        match self.kind {
            ArrayKind::Flags(line) | ArrayKind::Masks(Some(line)) => Some(line),
            ArrayKind::FoldedFlags => Some(BoardLine::Falling),
            ArrayKind::Choices
            | ArrayKind::Board
            | ArrayKind::Masks(None)
            | ArrayKind::FreeSquares
            | ArrayKind::Squares
            | ArrayKind::Traced(_) => None,
        }
    }

    /// Returns the length of a row, if the array has two dimensions.
    pub fn row_length(&self, n: usize) -> Option<usize> {
        match self.kind {
            ArrayKind::Board => Some(n),
            ArrayKind::Traced(indices) => indices.row_length,
            _ => None,
        }
    }

    /// Returns the index that the program uses for the array's first element.
    pub fn first_index(&self) -> i64 {
        if let ArrayKind::Traced(indices) = self.kind { indices.first_index } else { 0 }
    }

    /// Returns the kind of board line that the flags describe, if this is a flag array.
    pub fn flag_line_kind(&self) -> Option<BoardLine> {
        match self.kind {
            ArrayKind::Flags(_) | ArrayKind::FoldedFlags => self.board_line_kind(),
            _ => None,
        }
    }

    /// Returns the element that represents `square`, or the board line through `square`.
    pub fn element_for_square(
        &self,
        square: Square,
        order: FillOrder,
        n: usize,
    ) -> Option<ElementId> {
        let (level, choice) = order.level_and_choice(square);
        let index = match self.kind {
            ArrayKind::Choices | ArrayKind::Masks(_) | ArrayKind::FreeSquares => level,
            ArrayKind::Flags(line) => order.flag_index(line, square, n),
            ArrayKind::FoldedFlags => level.abs_diff(choice),
            ArrayKind::Board => level * n + choice,
            ArrayKind::Squares => {
                let number = ElementValue::Value((square.row * n + square.col) as u32);
                self.elements.iter().position(|&element| element == number)?
            }
            ArrayKind::Traced(_) => return None,
        };
        Some(ElementId { array: self.name, index })
    }

    /// Returns the squares that the element at `index` represents.
    pub fn squares_for_element(
        &self,
        index: usize,
        order: FillOrder,
        n: usize,
    ) -> impl Iterator<Item = Square> {
        let element = Some(ElementId { array: self.name, index });
        Square::all(n).filter(move |&square| self.element_for_square(square, order, n) == element)
    }

    /// Returns whether the elements are bits, where 0 means that there is no queen.
    pub fn holds_bits(&self) -> bool {
        matches!(self.kind, ArrayKind::Flags(_) | ArrayKind::FoldedFlags | ArrayKind::Board)
    }

    pub fn is_set(&self, index: usize) -> bool {
        self.elements[index] == ElementValue::Value(1)
    }

    /// Returns whether the flag at `index` is inconsistent with the queens on the board.
    pub fn is_flag_inconsistent(
        &self,
        index: usize,
        queens: &[Square],
        order: FillOrder,
        n: usize,
    ) -> bool {
        let Some(line) = self.flag_line_kind() else { return false };
        let is_taken = |square| queens.iter().any(|&queen| line.joins(queen, square));
        self.squares_for_element(index, order, n)
            .any(|square| is_taken(square) != self.is_set(index))
    }
}
