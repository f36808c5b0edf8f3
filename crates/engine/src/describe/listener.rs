//! What a machine reports as it takes a step. It names a line, and then says what that line does.
//!
//! A step is compiled once for each kind of listener, so with [`Silent`] the reports cost nothing.

use super::{Anchor, Check, Local, Number, Stage, Use};
use crate::{BoardLine, Event, Square};

pub enum Note<'a> {
    Stage(Stage),
    Line(Anchor, Option<bool>),
    Call(Anchor, &'a [Local]),
    Return(Anchor, Option<bool>),
    Set(Local),
    ClearLocals,
    /// A loop starts over a mask of the squares of a level.
    EnterLevel(usize, u32),
    Visit(Square),
    /// A level loses the squares in a mask.
    Strike(usize, u32),
    /// The queen comes off because this level had no square left.
    WipedOut(usize),
    Along(BoardLine),
    /// These three name an array, and an index in it.
    Access(&'static str, usize, Use),
    Write(&'static str, usize, Option<u32>),
    Retire(&'static str, usize),
    Check(&'a dyn Fn() -> Check),
    Event(Event),
    Remark(&'static str),
}

impl Note<'_> {
    #[inline(always)]
    pub fn starts_a_line(&self) -> bool {
        matches!(self, Note::Line(..) | Note::Call(..) | Note::Return(..))
    }
}

pub trait Listener {
    fn note(&mut self, note: Note) -> &mut Self;

    /// The lines from here on belong to this box of the flowchart.
    #[inline]
    fn stage(&mut self, stage: Stage) -> &mut Self {
        self.note(Note::Stage(stage))
    }

    #[inline]
    fn line(&mut self, anchor: Anchor) -> &mut Self {
        self.note(Note::Line(anchor, None))
    }

    /// A line with a condition.
    #[inline]
    fn test(&mut self, anchor: Anchor, holds: bool) -> &mut Self {
        self.note(Note::Line(anchor, Some(holds)))
    }

    /// Like [`Listener::test`], for use as the condition of an `if`.
    #[inline]
    fn branch(&mut self, anchor: Anchor, holds: bool) -> bool {
        self.test(anchor, holds);
        holds
    }

    #[inline]
    fn call(&mut self, function: Anchor, arguments: &[Local]) -> &mut Self {
        self.note(Note::Call(function, arguments))
    }

    /// The call comes to the end of its function.
    #[inline]
    fn leave(&mut self, anchor: Anchor) -> &mut Self {
        self.note(Note::Return(anchor, None))
    }

    /// A `return` statement with a value.
    #[inline]
    fn answer(&mut self, anchor: Anchor, value: bool) -> bool {
        self.line(anchor).note(Note::Return(anchor, Some(value)));
        value
    }

    #[inline]
    fn set(&mut self, name: &'static str, value: impl Into<Number>) -> &mut Self {
        self.note(Note::Set((name, value.into())))
    }

    /// A loop starts its body again.
    #[inline]
    fn clear_locals(&mut self) -> &mut Self {
        self.note(Note::ClearLocals)
    }

    /// The search's loop has come to this square.
    #[inline]
    fn visit(&mut self, square: Square) -> &mut Self {
        self.note(Note::Visit(square))
    }

    /// The reads from here on look along this line of the board.
    #[inline]
    fn along(&mut self, line: BoardLine) -> &mut Self {
        self.note(Note::Along(line))
    }

    #[inline]
    fn read(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.note(Note::Access(array, index, Use::Read))
    }

    #[inline]
    fn point(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.note(Note::Access(array, index, Use::Point))
    }

    #[inline]
    fn write(&mut self, array: &'static str, index: usize, value: u32) -> &mut Self {
        self.note(Note::Write(array, index, Some(value)))
    }

    /// What the cell holds no longer means anything.
    #[inline]
    fn forget(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.note(Note::Write(array, index, None))
    }

    /// Like [`Listener::forget`], but the old value stays in view.
    #[inline]
    fn retire(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.note(Note::Retire(array, index))
    }

    #[inline]
    fn check(&mut self, check: impl Fn() -> Check) -> &mut Self {
        self.note(Note::Check(&check))
    }

    /// The step's event happens on this line. If none is named, it happens on the last.
    #[inline]
    fn event(&mut self, event: Event) -> &mut Self {
        self.note(Note::Event(event))
    }

    #[inline]
    fn remark(&mut self, sentence: &'static str) -> &mut Self {
        self.note(Note::Remark(sentence))
    }
}

pub struct Silent;

impl Listener for Silent {
    #[inline(always)]
    fn note(&mut self, _: Note) -> &mut Silent {
        self
    }
}

pub struct ReadCounter<'a>(pub &'a mut u64);

impl Listener for ReadCounter<'_> {
    #[inline(always)]
    fn note(&mut self, note: Note) -> &mut Self {
        if let Note::Access(.., Use::Read) = note {
            *self.0 += 1;
        }
        self
    }
}

pub struct LineCounter(pub usize);

impl Listener for LineCounter {
    #[inline(always)]
    fn note(&mut self, note: Note) -> &mut Self {
        self.0 += usize::from(note.starts_a_line());
        self
    }
}
