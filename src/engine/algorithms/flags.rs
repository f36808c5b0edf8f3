//! Backtracking with three flag arrays: one for the rows and one for each kind of diagonal.
//! `rooks` is the same search with the first array alone, and each bug changes one line of it.

use super::Stepper;
use super::stack::{CallStack, Next};
use crate::engine::{
    Algorithm, Bug, Event, Line, MAX_N, Order, Reasons, Search, Square, full_mask,
};

#[derive(Clone, Debug)]
pub struct Flags {
    n: usize,
    order: Order,
    bug: Option<Bug>,
    diagonals: bool,
    open: [u32; MAX_N],
    pub(super) stack: CallStack,
    pos: [u8; MAX_N],
    flag: [bool; MAX_N],
    flag_dir1: [bool; 2 * MAX_N - 1],
    flag_dir2: [bool; 2 * MAX_N - 1],
}

impl Flags {
    pub fn new(search: &Search) -> Flags {
        Flags {
            n: search.n,
            order: search.order,
            bug: search.bug,
            diagonals: search.algorithm != Algorithm::Rooks,
            open: search.open_squares(),
            stack: CallStack::new(full_mask(search.n)),
            pos: [0; MAX_N],
            flag: [false; MAX_N],
            flag_dir1: [false; 2 * MAX_N - 1],
            flag_dir2: [false; 2 * MAX_N - 1],
        }
    }

    /// The arrays as they would be with these queens, put down in any order.
    pub fn with_queens(search: &Search, queens: &[Square]) -> Flags {
        let mut flags = Flags::new(search);
        for (j, i) in queens.iter().map(|&queen| search.order.locate(queen)) {
            flags.pos[j] = i as u8;
            flags.mark(j, i, true);
        }
        flags
    }

    /// The index into `flag_dir2`. `j - i` can be as low as `1 - N`, hence the offset.
    fn dir2(&self, j: usize, i: usize) -> usize {
        if self.bug == Some(Bug::AbsIndex) { j.abs_diff(i) } else { j + self.n - 1 - i }
    }

    fn is_end(&self, j: usize, i: usize) -> bool {
        if self.bug == Some(Bug::LastRow) { i == self.n - 1 } else { j == self.n - 1 }
    }

    /// Whether a queen here makes the program print.
    pub fn ends_at(&self, square: Square) -> bool {
        let (j, i) = self.order.locate(square);
        self.is_end(j, i)
    }

    /// The kinds of line that have an array.
    pub fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        self.order.tested_lines().into_iter().take(if self.diagonals { 3 } else { 1 })
    }

    /// Whether the test looks at this kind of line's array.
    pub fn tests(&self, line: Line) -> bool {
        match line {
            Line::Row | Line::Column => true,
            Line::Rising => self.diagonals,
            Line::Falling => self.diagonals && self.bug != Some(Bug::OneDiagonal),
        }
    }

    #[inline(always)]
    fn test(&self, j: usize, i: usize) -> Reasons {
        if self.open[j] >> i & 1 == 0 {
            return Reasons::BLOCKED;
        }
        Reasons::NONE
            .with(self.order.choice_line(), self.flag[i])
            .with(Line::Rising, self.flag_dir1[j + i] & self.tests(Line::Rising))
            .with(Line::Falling, self.flag_dir2[self.dir2(j, i)] & self.tests(Line::Falling))
    }

    #[inline(always)]
    fn mark(&mut self, j: usize, i: usize, value: bool) {
        self.flag[i] = value;
        self.flag_dir1[j + i] = value;
        self.flag_dir2[self.dir2(j, i)] = value;
    }

    /// The array that guards this kind of line.
    pub fn array(&self, line: Line) -> &[bool] {
        match line {
            Line::Row | Line::Column => &self.flag[..self.n],
            Line::Rising => &self.flag_dir1[..2 * self.n - 1],
            Line::Falling => &self.flag_dir2[..2 * self.n - 1],
        }
    }

    /// The cell of that array that stands for the line through `square`.
    pub fn index(&self, line: Line, square: Square) -> usize {
        let (j, i) = self.order.locate(square);
        match line {
            Line::Row | Line::Column => i,
            Line::Rising => j + i,
            Line::Falling => self.dir2(j, i),
        }
    }

    /// The queen on the board whose placing set this cell.
    pub fn owner(&self, line: Line, index: usize, queens: &[Square]) -> Option<Square> {
        queens.iter().copied().find(|&queen| self.index(line, queen) == index)
    }

    /// Whether this cell says of some square what the queens on the board do not bear out.
    pub fn disagrees(&self, line: Line, index: usize, queens: &[Square]) -> bool {
        let is_taken = |square| queens.iter().any(|&queen| line.joins(queen, square));
        let mut guarded = Square::all(self.n).filter(|&square| self.index(line, square) == index);
        guarded.any(|square| is_taken(square) != self.array(line)[index])
    }
}

impl Stepper for Flags {
    #[inline(always)]
    fn step(&mut self) -> Option<Event> {
        Some(match self.stack.next()? {
            Next::Test(j, i) => {
                let reasons = self.test(j, i);
                if reasons != Reasons::NONE {
                    return Some(Event::Reject(self.order.square(j, i), reasons));
                }
                self.pos[j] = i as u8;
                self.mark(j, i, true);
                if self.is_end(j, i) {
                    self.stack.report();
                } else {
                    self.stack.call(full_mask(self.n));
                }
                Event::Place(self.order.square(j, i))
            }
            Next::Report => Event::Solution,
            Next::Undo(j, i) => {
                if self.bug != Some(Bug::NoUndo) {
                    self.mark(j, i, false);
                }
                Event::Unplace(self.order.square(j, i))
            }
        })
    }

    fn reads(&self, event: Event) -> u64 {
        let Some((_, reasons)) = event.test() else { return 0 };
        let tested = || self.lines().filter(|&line| self.tests(line));
        tested().position(|line| reasons.has(line)).map_or_else(|| tested().count(), |hit| hit + 1)
            as u64
    }

    fn is_finished(&self) -> bool {
        self.stack.is_finished()
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.n]
    }
}
