//! Squares, and the lines along which queens attack.

use strum::{IntoStaticStr, VariantArray};

/// The largest board: the squares of one level fit in a `u32`.
pub const MAX_N: usize = 32;

/// A mask with a bit for each of `n` squares.
#[inline]
pub fn full_mask(n: usize) -> u32 {
    ((1u64 << n) - 1) as u32
}

/// The squares that a queen on `bit` attacks in a level `distance` away.
#[inline]
pub fn attack_mask(bit: u32, distance: usize) -> u32 {
    bit | bit << distance | bit >> distance
}

/// The set bits of a mask, lowest first.
#[inline]
pub fn choices(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Row 0 is at the top, column 0 at the left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: usize,
    pub col: usize,
}

impl Square {
    /// Every square of an `n` by `n` board, in reading order.
    pub fn all(n: usize) -> impl Iterator<Item = Square> {
        (0..n * n).map(move |index| Square { row: index / n, col: index % n })
    }

    /// The line that joins two different squares, if there is one.
    pub fn line_to(self, other: Square) -> Option<BoardLine> {
        BoardLine::VARIANTS.iter().copied().find(|line| self != other && line.joins(self, other))
    }

    /// How many king's moves apart two squares are.
    pub fn distance(self, other: Square) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The square `down` rows and `right` columns away, if it is on the board.
    pub fn offset(self, down: isize, right: isize, n: usize) -> Option<Square> {
        let row = self.row.checked_add_signed(down).filter(|&row| row < n)?;
        let col = self.col.checked_add_signed(right).filter(|&col| col < n)?;
        Some(Square { row, col })
    }

    /// The squares strictly between two squares of one line.
    pub fn between(self, other: Square) -> impl Iterator<Item = Square> {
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
    /// ╱: row + col is constant.
    Rising,
    /// ╲: col − row is constant.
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

/// What one level of the search is. The machines think in levels and in choices within a level;
/// this is the only place where those become rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Order {
    Columns,
    Rows,
}

impl Order {
    /// The square for a choice within a level.
    pub fn square(self, level: usize, choice: usize) -> Square {
        match self {
            Order::Columns => Square { row: choice, col: level },
            Order::Rows => Square { row: level, col: choice },
        }
    }

    /// The level of a square, and its choice within that level.
    pub fn locate(self, square: Square) -> (usize, usize) {
        match self {
            Order::Columns => (square.col, square.row),
            Order::Rows => (square.row, square.col),
        }
    }

    /// The line that one level is.
    pub fn level_line(self) -> BoardLine {
        match self {
            Order::Columns => BoardLine::Column,
            Order::Rows => BoardLine::Row,
        }
    }

    /// The line that crosses every level at the same choice.
    pub fn choice_line(self) -> BoardLine {
        match self {
            Order::Columns => BoardLine::Row,
            Order::Rows => BoardLine::Column,
        }
    }

    /// The three lines that a search has to test, in the order of the flag arrays.
    pub fn tested_lines(self) -> [BoardLine; 3] {
        [self.choice_line(), BoardLine::Rising, BoardLine::Falling]
    }

    /// The number of the line through a square, among those of its kind: its cell in a flag array.
    pub fn index(self, line: BoardLine, square: Square, n: usize) -> usize {
        let (level, choice) = self.locate(square);
        match line {
            BoardLine::Row => square.row,
            BoardLine::Column => square.col,
            BoardLine::Rising => level + choice,
            BoardLine::Falling => level + n - 1 - choice,
        }
    }

    /// The board that a `pos` array stands for.
    pub fn squares(self, pos: &[u8]) -> Vec<Square> {
        pos.iter().enumerate().map(|(level, &choice)| self.square(level, choice.into())).collect()
    }
}
