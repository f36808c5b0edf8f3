//! The explicit stack that stands in for recursion.

use crate::engine::MAX_N;

/// What the recursive program would do next, at a level and a choice.
pub enum Next {
    /// The loop has come to this square.
    Test(usize, usize),
    /// The board is full.
    Report,
    /// Everything below this queen has been tried.
    Undo(usize, usize),
}

/// Where the innermost call goes on from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Resume {
    Loop,
    Report,
    Undo,
}

#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    /// The squares that this call's loop has still to visit.
    untried: u32,
    /// The loop variable.
    choice: u8,
}

#[derive(Clone, Debug)]
pub struct CallStack {
    frames: [Frame; MAX_N],
    level: usize,
    resume: Resume,
}

impl CallStack {
    /// Starts the outermost call, which will loop over the mask `squares`.
    pub fn new(squares: u32) -> CallStack {
        let mut frames = [Frame::default(); MAX_N];
        frames[0].untried = squares;
        CallStack { frames, level: 0, resume: Resume::Loop }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Next> {
        let frame = &mut self.frames[self.level];
        match self.resume {
            Resume::Loop if frame.untried != 0 => {
                frame.choice = frame.untried.trailing_zeros() as u8;
                frame.untried &= frame.untried - 1;
                return Some(Next::Test(self.level, frame.choice.into()));
            }
            Resume::Loop => self.level = self.level.checked_sub(1)?,
            Resume::Report => {
                self.resume = Resume::Undo;
                return Some(Next::Report);
            }
            Resume::Undo => self.resume = Resume::Loop,
        }
        Some(Next::Undo(self.level, self.frames[self.level].choice.into()))
    }

    /// Goes one level down, to loop over the mask `squares`.
    #[inline(always)]
    pub fn call(&mut self, squares: u32) {
        self.level += 1;
        self.frames[self.level].untried = squares;
    }

    /// Reports the board instead of going down.
    #[inline(always)]
    pub fn report(&mut self) {
        self.resume = Resume::Report;
    }

    /// Ends the call that has just been made, as if its loop had run.
    pub fn skip_call(&mut self) {
        self.frames[self.level].untried = 0;
    }

    pub fn is_finished(&self) -> bool {
        self.resume == Resume::Loop && self.level == 0 && self.frames[0].untried == 0
    }
}
