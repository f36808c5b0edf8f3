//! The squares of the board, and the lines along which queens attack.

use strum::{IntoStaticStr, VariantArray};

/// The largest board size. The squares of one row or column must fit in a `u32` mask.
pub const MAX_N: usize = 32;

/// Returns a mask with one bit set for each of `n` squares.
#[inline]
pub fn full_mask(n: usize) -> u32 {
    ((1u64 << n) - 1) as u32
}

/// Returns the squares that a queen on `bit` attacks in a level that is `distance` levels away.
#[inline]
pub fn attack_mask(bit: u32, distance: usize) -> u32 {
    bit | bit << distance | bit >> distance
}

/// Returns the indices of the set bits of a mask, lowest first.
#[inline]
pub fn set_bit_indices(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// A square of the board. Row 0 is at the top and column 0 is at the left. Squares sort in reading
/// order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: usize,
    pub col: usize,
}

impl Square {
    /// Returns every square of an `n` by `n` board, in reading order.
    pub fn all(n: usize) -> impl Iterator<Item = Square> {
        (0..n * n).map(move |index| Square { row: index / n, col: index % n })
    }

    /// Returns the row, column or diagonal that joins two different squares, if there is one.
    pub fn board_line_to(self, other: Square) -> Option<BoardLine> {
        BoardLine::VARIANTS.iter().copied().find(|line| self != other && line.joins(self, other))
    }

    /// Returns the distance between two squares, in king's moves.
    pub fn distance(self, other: Square) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// Returns the square that is `down` rows and `right` columns away, if it is on the board.
    pub fn offset(self, down: isize, right: isize, n: usize) -> Option<Square> {
        let row = self.row.checked_add_signed(down).filter(|&row| row < n)?;
        let col = self.col.checked_add_signed(right).filter(|&col| col < n)?;
        Some(Square { row, col })
    }

    /// Returns the squares strictly between two squares that share a row, column or diagonal.
    pub fn squares_between(self, other: Square) -> impl Iterator<Item = Square> {
        let down = other.row.cmp(&self.row) as isize;
        let right = other.col.cmp(&self.col) as isize;
        (1..self.distance(other) as isize)
            .filter_map(move |k| self.offset(k * down, k * right, MAX_N))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum BoardLine {
    Row,
    Column,
    /// On a rising diagonal (╱), row + col is constant.
    Rising,
    /// On a falling diagonal (╲), col − row is constant.
    Falling,
}

impl BoardLine {
    pub fn joins(self, a: Square, b: Square) -> bool {
        match self {
            BoardLine::Row => a.row == b.row,
            BoardLine::Column => a.col == b.col,
            BoardLine::Rising => a.row + a.col == b.row + b.col,
            BoardLine::Falling => a.col + b.row == b.col + a.row,
        }
    }
}

/// Whether the search fills the board column by column or row by row.
///
/// The algorithms work with levels, and with choices within a level. In a search by columns, a
/// level is a column and a choice is a row. Only this type converts them to rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum FillOrder {
    Columns,
    Rows,
}

impl FillOrder {
    /// Returns the square for a choice within a level.
    pub fn square(self, level: usize, choice: usize) -> Square {
        match self {
            FillOrder::Columns => Square { row: choice, col: level },
            FillOrder::Rows => Square { row: level, col: choice },
        }
    }

    /// Returns the level of a square, and the square's choice within that level.
    pub fn level_and_choice(self, square: Square) -> (usize, usize) {
        match self {
            FillOrder::Columns => (square.col, square.row),
            FillOrder::Rows => (square.row, square.col),
        }
    }

    /// Returns the kind of line that makes up one level: a column or a row.
    pub fn level_line_kind(self) -> BoardLine {
        match self {
            FillOrder::Columns => BoardLine::Column,
            FillOrder::Rows => BoardLine::Row,
        }
    }

    /// Returns the kind of line that crosses every level: a row in a search by columns, and a
    /// column in a search by rows.
    pub fn choice_line_kind(self) -> BoardLine {
        match self {
            FillOrder::Columns => BoardLine::Row,
            FillOrder::Rows => BoardLine::Column,
        }
    }

    /// Returns the three kinds of line that a search must test, in the order of the flag arrays.
    pub fn tested_line_kinds(self) -> [BoardLine; 3] {
        [self.choice_line_kind(), BoardLine::Rising, BoardLine::Falling]
    }

    /// Returns the index, in its flag array, of the `line` that passes through `square`.
    pub fn flag_index(self, line: BoardLine, square: Square, n: usize) -> usize {
        let (level, choice) = self.level_and_choice(square);
        match line {
            BoardLine::Row => square.row,
            BoardLine::Column => square.col,
            BoardLine::Rising => level + choice,
            BoardLine::Falling => level + n - 1 - choice,
        }
    }

    /// Returns the squares of the queens that a `pos` array describes.
    pub fn squares_from_pos(self, pos: &[u8]) -> Vec<Square> {
        pos.iter().enumerate().map(|(level, &choice)| self.square(level, choice.into())).collect()
    }
}
