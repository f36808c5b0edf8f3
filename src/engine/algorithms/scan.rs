//! Backtracking on a 2-D board with no flags: each test walks three rays up the board.

use super::Stepper;
use super::stack::{CallStack, Next};
use crate::engine::{Event, Line, MAX_N, Order, Reasons, Search, Square, full_mask};

#[derive(Clone, Debug)]
pub struct Scan {
    n: usize,
    order: Order,
    open: [u32; MAX_N],
    pub(super) stack: CallStack,
    /// `board[y][x]` is bit `x` of `board[y]`.
    board: [u32; MAX_N],
    pos: [u8; MAX_N],
}

/// The cells that one walk read, from the tested square on.
pub struct Ray {
    pub line: Line,
    pub cells: Vec<Square>,
    /// Whether the last cell held a queen.
    pub hit: bool,
}

impl Scan {
    pub fn new(search: &Search) -> Scan {
        let stack = CallStack::new(full_mask(search.n));
        Scan {
            n: search.n,
            order: search.order,
            open: search.open_squares(),
            stack,
            board: [0; MAX_N],
            pos: [0; MAX_N],
        }
    }

    pub fn has_queen(&self, y: usize, x: usize) -> bool {
        self.board[y] >> x & 1 == 1
    }

    /// Each ray's line and its change in `x`, in the order of the test.
    pub fn directions(&self) -> [(Line, isize); 3] {
        [(Line::Falling, -1), (Line::Rising, 1), (self.order.choice_line(), 0)]
    }

    /// The cells from `(y, x)` up to the edge.
    #[inline(always)]
    fn walk(&self, y: usize, x: usize, dx: isize) -> impl Iterator<Item = (usize, usize)> {
        (0..y + 1)
            .map(move |k| (y - k, x.wrapping_add_signed(k as isize * dx)))
            .take_while(|&(_, x)| x < self.n)
    }

    #[inline(always)]
    fn test(&self, y: usize, x: usize) -> Reasons {
        if self.open[y] >> x & 1 == 0 {
            return Reasons::BLOCKED;
        }
        let hit = |&(_, dx): &(Line, isize)| self.walk(y, x, dx).any(|(y, x)| self.has_queen(y, x));
        self.directions()
            .into_iter()
            .find(hit)
            .map_or(Reasons::NONE, |(line, _)| Reasons::NONE.with(line, true))
    }

    /// The line, direction and length of each ray of a test that found `reasons`.
    fn walked(
        &self,
        tested: Square,
        reasons: Reasons,
    ) -> impl Iterator<Item = (Line, isize, usize)> {
        let (y, x) = self.order.locate(tested);
        let count = self
            .directions()
            .iter()
            .position(|&(line, _)| reasons.has(line))
            .map_or(3, |hit| hit + 1);
        self.directions().into_iter().take(count).map(move |(line, dx)| {
            let queen =
                self.walk(y, x, dx).position(|(y, x)| reasons.has(line) && self.has_queen(y, x));
            (line, dx, queen.map_or_else(|| self.walk(y, x, dx).count(), |k| k + 1))
        })
    }

    /// The rays that were walked to give `event`, which must be the last.
    pub fn rays(&self, event: Event) -> Vec<Ray> {
        let Some((tested, reasons)) = event.test() else { return Vec::new() };
        let (y, x) = self.order.locate(tested);
        let ray = |(line, dx, length)| {
            let cells =
                self.walk(y, x, dx).take(length).map(|(y, x)| self.order.square(y, x)).collect();
            Ray { line, cells, hit: reasons.has(line) }
        };
        self.walked(tested, reasons).map(ray).collect()
    }
}

impl Stepper for Scan {
    #[inline(always)]
    fn step(&mut self) -> Option<Event> {
        Some(match self.stack.next()? {
            Next::Test(y, x) => {
                let reasons = self.test(y, x);
                if reasons != Reasons::NONE {
                    return Some(Event::Reject(self.order.square(y, x), reasons));
                }
                self.board[y] |= 1 << x;
                self.pos[y] = x as u8;
                if y == self.n - 1 {
                    self.stack.report();
                } else {
                    self.stack.call(full_mask(self.n));
                }
                Event::Place(self.order.square(y, x))
            }
            Next::Report => Event::Solution,
            Next::Undo(y, x) => {
                self.board[y] &= !(1 << x);
                Event::Unplace(self.order.square(y, x))
            }
        })
    }

    fn reads(&self, event: Event) -> u64 {
        event.test().map_or(0, |(square, reasons)| {
            self.walked(square, reasons).map(|(_, _, length)| length as u64).sum()
        })
    }

    fn is_finished(&self) -> bool {
        self.stack.is_finished()
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.n]
    }
}
