//! Backtracking with three flag arrays: one for the rows and one for each kind of diagonal.
//! Read it beside `assets/listings/flags.py`: each `trace` call names the line that is running.

use super::flag_arrays::{FLAG, FLAG_DIR1, FLAG_DIR2, FlagArrays};
use super::flag_lines::FlagLines;
use super::stack::{CallStack, Next, Resume};
use crate::describe::{Cause, LineId, Listener, Silent, Stage, State};
use crate::machine::{Machine, Setup};
use crate::{BoardLine, Event, MAX_N, Reasons, Removable, Square, full_mask};

impl Machine for Flags {
    #[inline(always)]
    fn step(&mut self, trace: &mut impl Listener) -> Option<Event> {
        if self.stack.resume == Resume::Start {
            self.set(0, trace);
        } else if self.stack.resume == Resume::Placed {
            let (j, i) = self.stack.current();
            if trace.stage(Stage::Last).branch("end-test", self.lines.is_end(j, i)) {
                trace.stage(Stage::Report).line("report");
                return self.stack.pause(Resume::Undo, Event::Solution);
            }
            self.set(j + 1, trace);
        }
        match self.stack.next(trace)? {
            Next::Try(j, i) => {
                let square = self.setup.square(j, i);
                let reasons = self.test(j, i, trace.set("i", i));
                if reasons != Reasons::NONE {
                    return Some(Event::Reject(square, reasons));
                }
                trace.stage(Stage::Place);
                if self.lines.has(Removable::Choose) {
                    trace.line("choose").write("pos", j, i as u32);
                    self.pos[j] = i as u8;
                }
                trace.event(Event::Place(square));
                if self.lines.has(Removable::Place) {
                    self.mark(j, i, true, trace.line("place"));
                }
                self.stack.pause(Resume::Placed, Event::Place(square))
            }
            Next::Undo(j, i) => {
                let event = Event::Unplace(self.setup.square(j, i));
                if self.lines.has(Removable::Undo) {
                    self.lines.release_pos(j, trace.line("undo").event(event));
                    self.mark(j, i, !self.lines.undoes, trace);
                } else {
                    self.lines.release_pos(j, trace);
                }
                Some(event)
            }
        }
    }

    #[inline(always)]
    fn pass_refusals(&mut self, most: u64) -> u64 {
        let (j, mut untried, mut passed) = (self.stack.current().0, self.stack.untried(), 0);
        // The level's last square is left for the step that follows.
        while passed < most
            && untried & untried.wrapping_sub(1) != 0
            && self.test(j, untried.trailing_zeros() as usize, &mut Silent) != Reasons::NONE
        {
            untried &= untried - 1;
            passed += 1;
        }
        self.stack.leave_untried(untried);
        passed
    }

    fn state(&self) -> State {
        let pos = self.lines.pos_array(self.pos(), self.stack.filled_levels());
        let locals = |_, j: usize, i: usize| {
            let (rising, falling) = (j + i, self.lines.falling(j, i));
            vec![("i", i.into()), ("rising", rising.into()), ("falling", falling.into())]
        };
        let arrays = self.arrays.describe(pos, &self.setup);
        let mut state = self.stack.state(arrays, |j| vec![("j", j.into())], locals);
        // With the undo left out, the step after a solution runs no line, and this one stays lit.
        if let Some(call) = state.calls.last_mut().filter(|_| self.stack.resume == Resume::Undo) {
            call.line = LineId::Anchor("report");
        }
        state
    }

    fn causes(&self, square: Square, reasons: Reasons, queens: &[Square]) -> Vec<Cause> {
        FlagArrays::causes(&self.state().arrays, &self.setup, square, reasons, queens)
    }

    fn pos(&self) -> &[u8] {
        &self.pos[..self.setup.n]
    }

    fn skip_subtree(&mut self) {
        self.stack.skip_subtree();
    }
}

#[derive(Clone)]
pub struct Flags {
    setup: Setup,
    lines: FlagLines,
    stack: CallStack,
    pos: [u8; MAX_N],
    arrays: FlagArrays,
}

impl Flags {
    pub fn new(setup: Setup) -> Flags {
        let (lines, stack) = (FlagLines::new(&setup), CallStack::new(setup.order));
        Flags { setup, lines, stack, pos: [0; MAX_N], arrays: FlagArrays::CLEAR }
    }

    #[inline(always)]
    fn set(&mut self, j: usize, trace: &mut impl Listener) {
        self.stack.call(&[("j", j.into())], trace);
        self.stack.start_loop(j, full_mask(self.setup.n), trace);
    }

    /// The listing stops at the first flag that is set. The event names all that are.
    #[inline(always)]
    fn test(&self, j: usize, i: usize, trace: &mut impl Listener) -> Reasons {
        if self.setup.is_blocked(j, i) {
            return Reasons::BLOCKED;
        }
        let FlagArrays { flag, flag_dir1, flag_dir2 } = &self.arrays;
        let (rising, falling) = (j + i, self.lines.falling(j, i));
        let [tests_straight, tests_rising, tests_falling] = self.lines.tests;
        let reasons = Reasons::NONE
            .with(self.setup.order.choice_line(), flag[i] & tests_straight)
            .with(BoardLine::Rising, flag_dir1[rising] & tests_rising)
            .with(BoardLine::Falling, flag_dir2[falling] & tests_falling);

        trace.stage(Stage::Test);
        if self.lines.has(Removable::TestStraight) {
            trace.test("test-straight", flag[i]).read(FLAG, i);
            if flag[i] {
                trace.line("skip-straight");
                return reasons;
            }
        }
        trace.line("rising").set("rising", rising).point(FLAG_DIR1, rising);
        if self.lines.has(Removable::TestRising) {
            trace.test("test-rising", flag_dir1[rising]).read(FLAG_DIR1, rising);
            if flag_dir1[rising] {
                trace.line("skip-rising");
                return reasons;
            }
        }
        trace.line("falling").set("falling", falling).point(FLAG_DIR2, falling);
        if self.lines.has(Removable::TestFalling) {
            trace.test("test-falling", reasons.has(BoardLine::Falling));
            self.lines.read_falling(rising, falling, trace);
            if reasons.has(BoardLine::Falling) {
                trace.line("skip-falling");
            }
        }
        reasons
    }

    #[inline(always)]
    fn mark(&mut self, j: usize, i: usize, taken: bool, trace: &mut impl Listener) {
        let (rising, falling) = (j + i, self.lines.falling(j, i));
        let [marks_straight, marks_rising, marks_falling] = self.lines.marks;
        self.arrays.flag[i] = taken & marks_straight;
        self.arrays.flag_dir1[rising] = taken & marks_rising;
        self.arrays.flag_dir2[falling] = taken & marks_falling;

        let arguments = [
            ("i", i.into()),
            ("rising", rising.into()),
            ("falling", falling.into()),
            ("taken", taken.into()),
        ];
        trace.call("mark", &arguments);
        let cells = [(FLAG, i), (FLAG_DIR1, rising), (FLAG_DIR2, falling)];
        for (line, (array, index)) in Removable::MARKS.into_iter().zip(cells) {
            if self.lines.has(line) {
                trace.line(line.into_str()).write(array, index, taken.into());
            }
        }
        trace.leave("mark-end");
    }
}
