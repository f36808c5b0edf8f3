//! The explicit stack that stands in for recursion. It runs the lines that every search has: the
//! loop over a level's squares, and the return.

use crate::describe::{Array, Call, Level, Listener, Local, Note, Stage, State, local};
use crate::{Event, MAX_N, Order};

/// Where the innermost call goes on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    /// No call has been made yet.
    Start,
    /// It has just placed a queen.
    Placed,
    Loop,
    /// It has reported the board, and takes its queen back.
    Undo,
    /// It was the base case, and returns.
    Return,
}

/// What the innermost call does next, at a level and a choice.
pub enum Next {
    Try(usize, usize),
    /// Everything below this queen has been tried.
    Undo(usize, usize),
}

#[derive(Clone, Copy, Debug, Default)]
struct StackFrame {
    /// The squares that this call's loop goes over, and those that it has still to visit.
    squares: u32,
    untried: u32,
    searched: u32,
    level: u8,
    choice: u8,
}

#[derive(Clone, Debug)]
pub struct CallStack {
    order: Order,
    /// The innermost call's frame is kept apart, since nearly every step uses no other.
    frame: StackFrame,
    waiting: [StackFrame; MAX_N],
    /// How many calls are waiting.
    top: usize,
    pub resume: Resume,
}

impl CallStack {
    pub fn new(order: Order) -> CallStack {
        let frame = StackFrame::default();
        CallStack { order, frame, waiting: [frame; MAX_N], top: 0, resume: Resume::Start }
    }

    /// The level and the choice of the innermost call.
    #[inline(always)]
    pub fn current(&self) -> (usize, usize) {
        (self.frame.level.into(), self.frame.choice.into())
    }

    /// How many calls wait for the innermost.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.top
    }

    /// The depth of the call that is to be made now, if there is one. This is for a search whose
    /// end test stands at the top of the call, so that it calls itself after every queen.
    #[inline(always)]
    pub fn next_call(&self) -> Option<usize> {
        match self.resume {
            Resume::Start => Some(0),
            Resume::Placed => Some(self.top + 1),
            Resume::Loop | Resume::Undo | Resume::Return => None,
        }
    }

    /// Calls the search: for the first time, or from the line that recurses.
    #[inline(always)]
    pub fn call(&mut self, arguments: &[Local], trace: &mut impl Listener) {
        trace.stage(Stage::Descend);
        if self.resume != Resume::Start {
            trace.line("recurse");
            self.waiting[self.top] = self.frame;
            self.top += 1;
        }
        trace.call("search", arguments);
    }

    /// Starts the new call's loop over a mask of the squares of a level.
    #[inline(always)]
    pub fn start_loop(&mut self, level: usize, squares: u32, trace: &mut impl Listener) {
        self.frame =
            StackFrame { squares, untried: squares, level: level as u8, ..StackFrame::default() };
        self.resume = Resume::Loop;
        trace.note(Note::EnterLevel(level, squares));
    }

    /// Goes on to the loop's next square, or returns. `None` once the first call has returned.
    #[inline(always)]
    pub fn next(&mut self, trace: &mut impl Listener) -> Option<Next> {
        let frame = &mut self.frame;
        if self.resume == Resume::Loop {
            if frame.untried != 0 {
                let choice = frame.untried.trailing_zeros() as usize;
                frame.untried &= frame.untried - 1;
                frame.choice = choice as u8;
                let square = self.order.square(frame.level.into(), choice);
                trace.stage(Stage::Next).test("loop", true).clear_locals().visit(square);
                return Some(Next::Try(frame.level.into(), choice));
            }
            trace.stage(Stage::Next).test("loop", false).clear_locals();
            trace.stage(Stage::Return).leave("search-end");
            self.pop()?;
        } else if self.resume == Resume::Return {
            trace.stage(Stage::Return).line("base-return").leave("base-return");
            self.pop()?;
        }
        self.resume = Resume::Loop;
        let (level, choice) = self.current();
        self.frame.searched |= 1 << choice;
        trace.stage(Stage::Remove);
        Some(Next::Undo(level, choice))
    }

    /// The squares that the innermost loop has still to visit, if the loop is what runs next.
    #[inline(always)]
    pub fn untried(&self) -> u32 {
        if self.resume == Resume::Loop { self.frame.untried } else { 0 }
    }

    /// Goes on as if the rest of [`CallStack::untried`] had been refused.
    #[inline(always)]
    pub fn leave_untried(&mut self, squares: u32) {
        if self.resume == Resume::Loop {
            self.frame.untried = squares;
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<()> {
        self.top = self.top.checked_sub(1)?;
        self.frame = self.waiting[self.top];
        Some(())
    }

    /// Ends the step with `event`. The next one goes on from `resume`.
    #[inline(always)]
    pub fn pause(&mut self, resume: Resume, event: Event) -> Option<Event> {
        self.resume = resume;
        Some(event)
    }

    /// Goes on as if the search below the newest queen were done.
    pub fn skip_subtree(&mut self) {
        self.resume = Resume::Undo;
    }

    /// The frames that have a loop, the outermost first.
    fn loops(&self) -> impl Iterator<Item = &StackFrame> {
        let has_loop = !matches!(self.resume, Resume::Start | Resume::Return);
        self.waiting[..self.top].iter().chain(has_loop.then_some(&self.frame))
    }

    /// A mask of the levels whose loop has begun.
    pub fn open_levels(&self) -> u32 {
        self.loops().map(|frame| 1 << frame.level).sum()
    }

    /// A mask of the levels that have a queen.
    pub fn filled_levels(&self) -> u32 {
        let looking = if self.resume == Resume::Loop { 1 << self.current().0 } else { 0 };
        self.open_levels() & !looking
    }

    /// The machine's state. `arguments` is given a call's depth. `locals` is given its depth,
    /// level and choice, and tells the variables as they are while its queen stands.
    pub fn state(
        &self,
        arrays: Vec<Array>,
        arguments: impl Fn(usize) -> Vec<Local>,
        locals: impl Fn(usize, usize, usize) -> Vec<Local>,
    ) -> State {
        let call = |depth, locals: Vec<Local>, level| Call {
            level,
            ..local::call("search", &arguments(depth), &locals, "recurse")
        };
        let mut state = State { arrays, ..State::default() };
        for (depth, frame) in self.loops().enumerate() {
            let index = frame.level.into();
            state.calls.push(call(depth, locals(depth, index, frame.choice.into()), Some(index)));
            state.levels.push(Level {
                index,
                squares: frame.squares,
                tried: frame.squares & !frame.untried,
                searched: frame.searched,
            });
        }
        if self.resume == Resume::Return {
            state.calls.push(call(self.top, Vec::new(), None));
        }
        state
    }
}
