//! Backtracking on a 2-D board without flags. To test a square, the search looks for a queen above
//! it in its column and along both diagonals.

use super::stack::{CallStack, NextAction, ResumePoint};
use crate::describe::{
    ArrayKind, ArraySnapshot, AttackCheck, FlowchartStage, MachineState, TraceListener,
};
use crate::machine::{Machine, MachineSetup};
use crate::{BoardLine, Event, MAX_N, RejectReasons, full_mask};

impl Machine for BoardScanMachine {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl TraceListener) -> Option<Event> {
        let n = self.setup.n;
        if self.stack.resume == ResumePoint::Start {
            self.set_queen(0, trace);
        } else if self.stack.resume == ResumePoint::Placed {
            let (y, _) = self.stack.current_level_and_choice();
            if trace.enter_stage(FlowchartStage::Last).branch("end-test", y == n - 1) {
                trace.enter_stage(FlowchartStage::Report).run_line("report");
                return self.stack.end_step(ResumePoint::Undo, Event::Solution);
            }
            self.set_queen(y + 1, trace);
        }
        match self.stack.next(trace)? {
            NextAction::Try(y, x) => {
                let square = self.setup.square(y, x);
                let reasons = self.test_square(y, x, trace.set_variable("x", x));
                if reasons != RejectReasons::NONE {
                    return Some(Event::Reject(square, reasons));
                }
                trace.enter_stage(FlowchartStage::Place).run_line("choose").write(
                    "board",
                    y * n + x,
                    1,
                );
                self.board[y] |= 1 << x;
                self.pos[y] = x as u8;
                self.stack.end_step(ResumePoint::Placed, Event::Place(square))
            }
            NextAction::Undo(y, x) => {
                trace.run_line("undo").write("board", y * n + x, 0);
                self.board[y] &= !(1 << x);
                Some(Event::Unplace(self.setup.square(y, x)))
            }
        }
    }

    fn state(&self) -> MachineState {
        let n = self.setup.n;
        let squares = (0..n * n).map(|index| self.has_queen(index / n, index % n));
        let arrays = vec![ArraySnapshot::from_bits("board", "y][x", ArrayKind::Board, squares)];
        self.stack.state(arrays, |y| vec![("y", y.into())], |_, _, x| vec![("x", x.into())])
    }

    fn choices_by_level(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

#[derive(Clone)]
pub struct BoardScanMachine {
    setup: MachineSetup,
    stack: CallStack,
    /// The listing's `board[y][x]` is stored as bit `x` of `board[y]`.
    board: [u32; MAX_N],
    pos: [u8; MAX_N],
}

impl BoardScanMachine {
    pub fn new(setup: MachineSetup) -> BoardScanMachine {
        BoardScanMachine {
            setup,
            stack: CallStack::new(setup.order),
            board: [0; MAX_N],
            pos: [0; MAX_N],
        }
    }

    #[inline(always)]
    fn set_queen(&mut self, y: usize, trace: &mut impl TraceListener) {
        self.stack.call(&[("y", y.into())], trace);
        self.stack.start_loop(y, full_mask(self.setup.n), trace);
    }

    #[inline(always)]
    fn has_queen(&self, y: usize, x: usize) -> bool {
        self.board[y] >> x & 1 == 1
    }

    #[inline(always)]
    fn test_square(&self, y: usize, x: usize, trace: &mut impl TraceListener) -> RejectReasons {
        if self.setup.is_blocked(y, x) {
            return RejectReasons::BLOCKED;
        }
        let rays = [
            (BoardLine::Falling, -1, "scan-falling", "skip-falling"),
            (BoardLine::Rising, 1, "scan-rising", "skip-rising"),
            (self.setup.order.choice_line_kind(), 0, "scan-straight", "skip-straight"),
        ];
        trace.enter_stage(FlowchartStage::Test);
        for (line, dx, test, skip) in rays {
            if self.ray_hits_queen(
                (y as isize, x as isize),
                dx,
                line,
                trace.run_line(test).report_board_line_scan(line),
            ) {
                trace.run_line(skip);
                return line.into();
            }
        }
        RejectReasons::NONE
    }

    #[inline(always)]
    fn ray_hits_queen(
        &self,
        start: (isize, isize),
        dx: isize,
        line: BoardLine,
        trace: &mut impl TraceListener,
    ) -> bool {
        let n = self.setup.n;
        let (mut y, mut x) = start;
        let describe_ray = |squares: isize, hit| {
            let read = (0..squares).map(|k| format!("[{}][{}]", start.0 - k, start.1 + k * dx));
            AttackCheck { text: read.collect::<Vec<_>>().join(" "), line: Some(line), hit }
        };
        trace.call("walk", &[("y", y.into()), ("x", x.into()), ("dx", dx.into())]);
        while trace.branch("walk-loop", y >= 0 && x >= 0 && x < n as isize) {
            let hit = self.has_queen(y as usize, x as usize);
            trace.report_condition("test-cell", hit).read("board", y as usize * n + x as usize);
            if hit {
                return trace
                    .check(|| describe_ray(start.0 - y + 1, true))
                    .return_value("hit", true);
            }
            y -= 1;
            x += dx;
            trace.run_line("up").set_variable("y", y).run_line("sideways").set_variable("x", x);
        }
        trace.check(|| describe_ray(start.0 - y, false)).return_value("clear", false)
    }
}
