//! The explicit call stack that replaces recursion. It runs the lines that every search shares: the
//! loop over a level's squares, and the return.

use crate::describe::{
    ArraySnapshot, Call, FlowchartStage, LevelProgress, MachineState, ReportedVariable, TraceItem,
    TraceListener, local,
};
use crate::{Event, FillOrder, MAX_N};

/// The point at which the innermost call continues in the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumePoint {
    /// No call has been made yet.
    Start,
    /// The call has just placed a queen.
    Placed,
    Loop,
    /// The call has reported the board, and removes its queen next.
    Undo,
    /// The call was the base case, and returns next.
    Return,
}

/// What the innermost call does next. Both variants hold a level and a choice.
pub enum NextAction {
    Try(usize, usize),
    /// The search below this queen has finished, so the queen is removed next.
    Undo(usize, usize),
}

#[derive(Clone, Copy, Debug, Default)]
struct StackFrame {
    /// `squares` is a mask of all the squares in this call's loop, and `untried` is a mask of the
    /// squares that the loop has not visited yet.
    squares: u32,
    untried: u32,
    searched: u32,
    level: u8,
    choice: u8,
}

#[derive(Clone, Debug)]
pub struct CallStack {
    order: FillOrder,
    /// The innermost call's frame is stored separately, because most steps use no other frame.
    frame: StackFrame,
    callers: [StackFrame; MAX_N],
    /// The number of frames in `callers` that are in use.
    depth: usize,
    pub resume: ResumePoint,
}

impl CallStack {
    pub fn new(order: FillOrder) -> CallStack {
        let frame = StackFrame::default();
        CallStack { order, frame, callers: [frame; MAX_N], depth: 0, resume: ResumePoint::Start }
    }

    /// Returns the level and the choice of the innermost call.
    #[inline(always)]
    pub fn current_level_and_choice(&self) -> (usize, usize) {
        (self.frame.level.into(), self.frame.choice.into())
    }

    /// Returns the number of calls on the stack below the innermost call.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Returns the depth of the recursive call to make now, if one is due. This is for algorithms
    /// that test the base case at the top of the function, and so recurse after every queen.
    #[inline(always)]
    pub fn pending_call_depth(&self) -> Option<usize> {
        match self.resume {
            ResumePoint::Start => Some(0),
            ResumePoint::Placed => Some(self.depth + 1),
            ResumePoint::Loop | ResumePoint::Undo | ResumePoint::Return => None,
        }
    }

    /// Calls the search function, either for the first time or from the line that recurses.
    #[inline(always)]
    pub fn call(&mut self, arguments: &[ReportedVariable], trace: &mut impl TraceListener) {
        trace.enter_stage(FlowchartStage::Descend);
        if self.resume != ResumePoint::Start {
            trace.run_line("recurse");
            self.callers[self.depth] = self.frame;
            self.depth += 1;
        }
        trace.call("search", arguments);
    }

    /// Starts the new call's loop over `squares`, which is a mask of the squares of `level`.
    #[inline(always)]
    pub fn start_loop(&mut self, level: usize, squares: u32, trace: &mut impl TraceListener) {
        self.frame =
            StackFrame { squares, untried: squares, level: level as u8, ..StackFrame::default() };
        self.resume = ResumePoint::Loop;
        trace.report(TraceItem::EnterLevel(level, squares));
    }

    /// Moves the loop to its next square, or returns to the caller if no square is left. The result
    /// is `None` once the outermost call has returned.
    #[inline(always)]
    pub fn next(&mut self, trace: &mut impl TraceListener) -> Option<NextAction> {
        let frame = &mut self.frame;
        if self.resume == ResumePoint::Loop {
            if frame.untried != 0 {
                let choice = frame.untried.trailing_zeros() as usize;
                frame.untried &= frame.untried - 1;
                frame.choice = choice as u8;
                let square = self.order.square(frame.level.into(), choice);
                trace
                    .enter_stage(FlowchartStage::Next)
                    .report_condition("loop", true)
                    .clear_locals()
                    .visit_square(square);
                return Some(NextAction::Try(frame.level.into(), choice));
            }
            trace.enter_stage(FlowchartStage::Next).report_condition("loop", false).clear_locals();
            trace.enter_stage(FlowchartStage::Return).return_without_value("search-end");
            self.pop()?;
        } else if self.resume == ResumePoint::Return {
            trace
                .enter_stage(FlowchartStage::Return)
                .run_line("base-return")
                .return_without_value("base-return");
            self.pop()?;
        }
        self.resume = ResumePoint::Loop;
        let (level, choice) = self.current_level_and_choice();
        self.frame.searched |= 1 << choice;
        trace.enter_stage(FlowchartStage::Remove);
        Some(NextAction::Undo(level, choice))
    }

    /// Returns a mask of the squares that the innermost loop has not visited yet, or 0 if the next
    /// step does something other than continue that loop.
    #[inline(always)]
    pub fn untried_squares_mask(&self) -> u32 {
        if self.resume == ResumePoint::Loop { self.frame.untried } else { 0 }
    }

    /// Leaves only `squares` for the loop to visit, as if its other untried squares had been
    /// rejected.
    #[inline(always)]
    pub fn set_untried_squares(&mut self, squares: u32) {
        if self.resume == ResumePoint::Loop {
            self.frame.untried = squares;
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<()> {
        self.depth = self.depth.checked_sub(1)?;
        self.frame = self.callers[self.depth];
        Some(())
    }

    /// Ends the current step with `event`. The next step continues from `resume`.
    #[inline(always)]
    pub fn end_step(&mut self, resume: ResumePoint, event: Event) -> Option<Event> {
        self.resume = resume;
        Some(event)
    }

    /// Continues as if the search below the newest queen had finished.
    pub fn skip_subtree(&mut self) {
        self.resume = ResumePoint::Undo;
    }

    /// Returns the frames whose loop has started, outermost first.
    fn frames_with_started_loops(&self) -> impl Iterator<Item = &StackFrame> {
        let has_loop = !matches!(self.resume, ResumePoint::Start | ResumePoint::Return);
        let innermost = if has_loop { Some(&self.frame) } else { None };
        self.callers[..self.depth].iter().chain(innermost)
    }

    /// Returns a mask of the levels whose loop has started.
    pub fn started_levels_mask(&self) -> u32 {
        self.frames_with_started_loops().map(|frame| 1 << frame.level).sum()
    }

    /// Returns a mask of the levels that have a queen.
    pub fn filled_levels_mask(&self) -> u32 {
        let still_empty = if self.resume == ResumePoint::Loop {
            1 << self.current_level_and_choice().0
        } else {
            0
        };
        self.started_levels_mask() & !still_empty
    }

    /// Builds the machine's state. `arguments` maps a call's depth to its arguments. `locals` maps
    /// a call's depth, level and choice to its local variables while its queen is on the board.
    pub fn state(
        &self,
        arrays: Vec<ArraySnapshot>,
        arguments: impl Fn(usize) -> Vec<ReportedVariable>,
        locals: impl Fn(usize, usize, usize) -> Vec<ReportedVariable>,
    ) -> MachineState {
        let call = |depth, locals: Vec<ReportedVariable>, level| Call {
            level,
            ..local::describe_call("search", &arguments(depth), &locals, "recurse")
        };
        let mut state = MachineState { arrays, ..MachineState::default() };
        for (depth, frame) in self.frames_with_started_loops().enumerate() {
            let index = frame.level.into();
            state.calls.push(call(depth, locals(depth, index, frame.choice.into()), Some(index)));
            state.levels.push(LevelProgress {
                index,
                squares: frame.squares,
                tried: frame.squares & !frame.untried,
                searched: frame.searched,
            });
        }
        if self.resume == ResumePoint::Return {
            state.calls.push(call(self.depth, Vec::new(), None));
        }
        state
    }
}
