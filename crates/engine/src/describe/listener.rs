//! The interface through which a machine reports a step. The machine names a line of code, and then
//! reports what that line does.
//!
//! A step is compiled once for each type of listener, so the reports cost nothing with
//! [`SilentListener`].

use super::{AccessKind, Anchor, AttackCheck, FlowchartStage, ReportedVariable, Scalar};
use crate::{BoardLine, Event, Square};

pub enum TraceItem<'a> {
    Stage(FlowchartStage),
    Line(Anchor, Option<bool>),
    Call(Anchor, &'a [ReportedVariable]),
    Return(Anchor, Option<bool>),
    Set(ReportedVariable),
    ClearLocals,
    /// A loop starts over the given level, and will visit the squares in the mask.
    EnterLevel(usize, u32),
    Visit(Square),
    /// Forward checking removes the squares in the mask from the given level.
    RemoveSquares(usize, u32),
    /// The queen is removed because forward checking found that it leaves the given level without a
    /// free square.
    WipedOut(usize),
    Along(BoardLine),
    /// `Access`, `Write` and `MarkStale` each hold an array's name and an index into that array.
    Access(&'static str, usize, AccessKind),
    Write(&'static str, usize, Option<u32>),
    MarkStale(&'static str, usize),
    Check(&'a dyn Fn() -> AttackCheck),
    Event(Event),
    Caption(&'static str),
}

impl TraceItem<'_> {
    #[inline(always)]
    pub fn starts_a_code_line(&self) -> bool {
        matches!(self, TraceItem::Line(..) | TraceItem::Call(..) | TraceItem::Return(..))
    }
}

pub trait TraceListener {
    fn report(&mut self, item: TraceItem) -> &mut Self;

    /// Reports that the following lines of code belong to this box of the flowchart.
    #[inline]
    fn enter_stage(&mut self, stage: FlowchartStage) -> &mut Self {
        self.report(TraceItem::Stage(stage))
    }

    #[inline]
    fn run_line(&mut self, anchor: Anchor) -> &mut Self {
        self.report(TraceItem::Line(anchor, None))
    }

    /// Reports a line of code that has a condition, and whether the condition is true.
    #[inline]
    fn report_condition(&mut self, anchor: Anchor, holds: bool) -> &mut Self {
        self.report(TraceItem::Line(anchor, Some(holds)))
    }

    /// Reports a condition like [`TraceListener::report_condition`], and returns its value for use
    /// in an `if`.
    #[inline]
    fn branch(&mut self, anchor: Anchor, holds: bool) -> bool {
        self.report_condition(anchor, holds);
        holds
    }

    #[inline]
    fn call(&mut self, function: Anchor, arguments: &[ReportedVariable]) -> &mut Self {
        self.report(TraceItem::Call(function, arguments))
    }

    /// Reports that the innermost call returns without a value.
    #[inline]
    fn return_without_value(&mut self, anchor: Anchor) -> &mut Self {
        self.report(TraceItem::Return(anchor, None))
    }

    /// Reports a `return` statement with a value, and returns that value.
    #[inline]
    fn return_value(&mut self, anchor: Anchor, value: bool) -> bool {
        self.run_line(anchor).report(TraceItem::Return(anchor, Some(value)));
        value
    }

    #[inline]
    fn set_variable(&mut self, name: &'static str, value: impl Into<Scalar>) -> &mut Self {
        self.report(TraceItem::Set((name, value.into())))
    }

    /// Reports that a loop starts a new iteration, which discards the call's local variables.
    #[inline]
    fn clear_locals(&mut self) -> &mut Self {
        self.report(TraceItem::ClearLocals)
    }

    /// Reports that the search's loop has reached `square`.
    #[inline]
    fn visit_square(&mut self, square: Square) -> &mut Self {
        self.report(TraceItem::Visit(square))
    }

    /// Reports that the following array reads look for a queen along this row, column or diagonal.
    #[inline]
    fn report_board_line_scan(&mut self, line: BoardLine) -> &mut Self {
        self.report(TraceItem::Along(line))
    }

    #[inline]
    fn read(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.report(TraceItem::Access(array, index, AccessKind::Read))
    }

    /// Reports that the code refers to an array element in a way that does not count as a read.
    #[inline]
    fn report_uncounted_access(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.report(TraceItem::Access(array, index, AccessKind::Reference))
    }

    #[inline]
    fn write(&mut self, array: &'static str, index: usize, value: u32) -> &mut Self {
        self.report(TraceItem::Write(array, index, Some(value)))
    }

    /// Reports that an array element's value no longer has any meaning.
    #[inline]
    fn mark_unused(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.report(TraceItem::Write(array, index, None))
    }

    /// Like [`TraceListener::mark_unused`], but the element's stale value stays visible.
    #[inline]
    fn mark_stale(&mut self, array: &'static str, index: usize) -> &mut Self {
        self.report(TraceItem::MarkStale(array, index))
    }

    #[inline]
    fn check(&mut self, check: impl Fn() -> AttackCheck) -> &mut Self {
        self.report(TraceItem::Check(&check))
    }

    /// Reports that the step's event happens on the current line of code. By default, the event
    /// happens on the step's last line.
    #[inline]
    fn event(&mut self, event: Event) -> &mut Self {
        self.report(TraceItem::Event(event))
    }

    #[inline]
    fn set_caption(&mut self, sentence: &'static str) -> &mut Self {
        self.report(TraceItem::Caption(sentence))
    }
}

/// A listener that ignores every report.
pub struct SilentListener;

impl TraceListener for SilentListener {
    #[inline(always)]
    fn report(&mut self, _: TraceItem) -> &mut SilentListener {
        self
    }
}

pub struct ReadCounter<'a>(pub &'a mut u64);

impl TraceListener for ReadCounter<'_> {
    #[inline(always)]
    fn report(&mut self, item: TraceItem) -> &mut Self {
        if let TraceItem::Access(.., AccessKind::Read) = item {
            *self.0 += 1;
        }
        self
    }
}

pub struct LineCounter(pub usize);

impl TraceListener for LineCounter {
    #[inline(always)]
    fn report(&mut self, item: TraceItem) -> &mut Self {
        if item.starts_a_code_line() {
            self.0 += 1;
        }
        self
    }
}
