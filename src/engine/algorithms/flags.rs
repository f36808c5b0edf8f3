//! Backtracking with three flag arrays: one for the rows and one for each kind of diagonal.

use super::Stepper;
use super::stack::{CallStack, Next};
use crate::engine::{Event, Line, MAX_N, Order, Reasons, Search, Square, full_mask};

#[derive(Clone, Debug)]
pub struct Flags {
    n: usize,
    order: Order,
    open: [u32; MAX_N],
    stack: CallStack,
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
            open: search.open_squares(),
            stack: CallStack::new(full_mask(search.n)),
            pos: [0; MAX_N],
            flag: [false; MAX_N],
            flag_dir1: [false; 2 * MAX_N - 1],
            flag_dir2: [false; 2 * MAX_N - 1],
        }
    }

    /// The index into `flag_dir2`. `j - i` can be as low as `1 - N`, hence the offset.
    fn dir2(&self, j: usize, i: usize) -> usize {
        j + self.n - 1 - i
    }

    #[inline]
    fn test(&self, j: usize, i: usize) -> Reasons {
        if self.open[j] >> i & 1 == 0 {
            return Reasons::BLOCKED;
        }
        Reasons::NONE
            .with(self.order.choice_line(), self.flag[i])
            .with(Line::Rising, self.flag_dir1[j + i])
            .with(Line::Falling, self.flag_dir2[self.dir2(j, i)])
    }

    #[inline]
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
}

impl Stepper for Flags {
    #[inline]
    fn step(&mut self) -> Option<Event> {
        Some(match self.stack.next()? {
            Next::Test(j, i) => {
                let reasons = self.test(j, i);
                if reasons != Reasons::NONE {
                    return Some(Event::Reject(self.order.square(j, i), reasons));
                }
                self.pos[j] = i as u8;
                self.mark(j, i, true);
                if j == self.n - 1 {
                    self.stack.report();
                } else {
                    self.stack.call(full_mask(self.n));
                }
                Event::Place(self.order.square(j, i))
            }
            Next::Report => Event::Solution,
            Next::Undo(j, i) => {
                self.mark(j, i, false);
                Event::Unplace(self.order.square(j, i))
            }
        })
    }

    fn is_finished(&self) -> bool {
        self.stack.is_finished()
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.n]
    }
}
