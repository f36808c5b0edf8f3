//! Turns a machine's reports into a snapshot for each line of code.

use super::{
    AccessKind, Anchor, ArrayElementAccess, Call, ElementId, ElementValue, ExecutedLine,
    FlowchartStage, LevelProgress, LineId, LineKind, RejectionCause, Snapshot, TraceItem,
    TraceListener, local,
};
use crate::{BoardLine, Event, FillOrder, Square, set_bit_indices};

pub struct SnapshotBuilder<'a> {
    snapshot: Snapshot,
    order: FillOrder,
    stage: FlowchartStage,
    along: Option<BoardLine>,
    /// This callback receives each line's snapshot once all of the line's effects have been
    /// reported.
    listener: &'a mut dyn FnMut(&Snapshot),
}

impl<'a> SnapshotBuilder<'a> {
    /// Creates a builder for one step. `start` is the snapshot before that step.
    pub fn new(
        start: Snapshot,
        order: FillOrder,
        listener: &'a mut dyn FnMut(&Snapshot),
    ) -> SnapshotBuilder<'a> {
        SnapshotBuilder {
            snapshot: start,
            order,
            stage: FlowchartStage::Descend,
            along: None,
            listener,
        }
    }

    /// Returns the snapshot after the step. `event` is `None` for the lines that run after the last
    /// step.
    pub fn finish(mut self, event: Option<Event>, causes: Vec<RejectionCause>) -> Snapshot {
        if let Some(event) = event
            && self.snapshot.event.is_none()
        {
            self.record_event(event);
        }
        let (read, unread) = causes.into_iter().partition(|cause| self.was_cause_checked(cause));
        self.snapshot.causes = read;
        self.snapshot.unchecked_causes = unread;
        self.emit_snapshot();
        self.snapshot
    }

    /// Returns whether the displayed code actually checked this reason for rejecting the square. A
    /// test stops at the first attack that it finds, so it may not check the others.
    fn was_cause_checked(&self, cause: &RejectionCause) -> bool {
        if let Some(cell) = cause.cell {
            return self.snapshot.accessed_elements(AccessKind::Read).any(|read| read == cell);
        }
        let hit = self.snapshot.checks.iter().find(|check| check.hit);
        hit.and_then(|check| check.line).is_none_or(|line| line == cause.line)
    }

    fn emit_snapshot(&mut self) {
        if !self.snapshot.lines.is_empty() {
            (self.listener)(&self.snapshot);
        }
    }

    fn innermost_call(&mut self) -> &mut Call {
        self.snapshot.state.calls.last_mut().expect("a line runs inside a call")
    }

    fn record_line(&mut self, kind: LineKind, anchor: Anchor, outcome: Option<bool>) {
        let id = LineId::Anchor(anchor);
        let stage = Some(self.stage);
        self.innermost_call().line = id;
        let function = self.innermost_call().function;
        let depth = self.snapshot.state.calls.len();
        self.snapshot.lines.push(ExecutedLine { kind, id, function, depth, outcome, stage });
    }

    fn record_return(&mut self) {
        self.snapshot.returned = self.snapshot.state.calls.pop();
        if let Some(call) = &self.snapshot.returned
            && call.function == LineId::SEARCH
        {
            self.snapshot.exhausted_level =
                if call.level.is_some() { self.snapshot.state.levels.pop() } else { None };
            self.snapshot.returned_search_call = Some(call.clone());
        }
    }

    fn record_event(&mut self, event: Event) {
        self.snapshot.event = Some(event);
        self.snapshot.event_line = self.snapshot.lines.len();
        match event {
            Event::Place(square) => self.snapshot.queens.push(square),
            Event::Unplace(square) => {
                self.snapshot.queens.pop();
                if let Some(level) = self.snapshot.state.levels.last_mut() {
                    level.searched |= choice_bit(square, self.order);
                }
            }
            Event::Wipeout(level) => self.snapshot.wiped_out = Some(level),
            _ => {}
        }
        self.snapshot.focus = event.square().or(self.snapshot.queens.last().copied());
    }

    fn element_mut(&mut self, name: &str, index: usize) -> &mut ElementValue {
        let array = self.snapshot.state.arrays.iter_mut().find(|array| array.name == name);
        &mut array.expect("a machine uses only the arrays that it describes").elements[index]
    }

    fn record_access(&mut self, array: &str, index: usize, kind: AccessKind) {
        let cell = ElementId { array: array.into(), index };
        let at = self.snapshot.lines.len();
        self.snapshot.accesses.push(ArrayElementAccess { cell, kind, along: self.along, at });
    }
}

impl TraceListener for SnapshotBuilder<'_> {
    fn report(&mut self, item: TraceItem) -> &mut Self {
        if item.starts_a_code_line() {
            self.emit_snapshot();
        }
        match item {
            TraceItem::Stage(stage) => {
                self.stage = stage;
                self.along = None;
            }
            TraceItem::Line(anchor, outcome) => self.record_line(LineKind::Line, anchor, outcome),
            TraceItem::Call(function, arguments) => {
                self.snapshot.state.calls.push(local::describe_call(
                    function,
                    arguments,
                    &[],
                    function,
                ));
                self.record_line(LineKind::Call, function, None);
            }
            TraceItem::Return(anchor, value) => {
                self.record_line(LineKind::Return, anchor, value);
                self.record_return();
            }
            TraceItem::Set(variable) => self.innermost_call().set(local::to_variable(&variable)),
            TraceItem::ClearLocals => self.innermost_call().locals.clear(),
            TraceItem::EnterLevel(index, squares) => {
                self.innermost_call().level = Some(index);
                self.snapshot.state.levels.push(LevelProgress {
                    index,
                    squares,
                    ..LevelProgress::default()
                });
            }
            TraceItem::Visit(square) => {
                self.snapshot.focus = Some(square);
                if let Some(level) = self.snapshot.state.levels.last_mut() {
                    level.tried |= choice_bit(square, self.order);
                }
            }
            TraceItem::RemoveSquares(level, mask) => {
                let squares = set_bit_indices(mask).map(|choice| self.order.square(level, choice));
                self.snapshot.eliminated.extend(squares);
            }
            TraceItem::WipedOut(level) => self.snapshot.wiped_out = Some(level),
            TraceItem::Along(line) => self.along = Some(line),
            TraceItem::Access(array, index, kind) => self.record_access(array, index, kind),
            TraceItem::Write(array, index, None) => {
                *self.element_mut(array, index) = ElementValue::Unused
            }
            TraceItem::Write(array, index, Some(value)) => {
                *self.element_mut(array, index) = ElementValue::Value(value);
                self.record_access(array, index, AccessKind::Write);
            }
            TraceItem::MarkStale(array, index) => {
                if let ElementValue::Value(value) = *self.element_mut(array, index) {
                    *self.element_mut(array, index) = ElementValue::Stale(value);
                }
            }
            TraceItem::Check(check) => self.snapshot.checks.push(check()),
            TraceItem::Event(event) => self.record_event(event),
            TraceItem::Caption(sentence) => self.snapshot.caption_key = Some(sentence),
        }
        self
    }
}

fn choice_bit(square: Square, order: FillOrder) -> u32 {
    1 << order.level_and_choice(square).1
}
