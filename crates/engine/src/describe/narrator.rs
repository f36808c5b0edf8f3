//! Turns what a machine reports into a [`Moment`] for each line.

use super::{
    Access, Anchor, Call, Cause, CellId, Content, Level, LineId, LineKind, Listener, Moment, Note,
    Passed, Stage, Use, local,
};
use crate::{BoardLine, Event, Order, Square, choices};

pub struct Narrator<'a> {
    moment: Moment,
    order: Order,
    stage: Stage,
    along: Option<BoardLine>,
    /// Is shown each line once all that it does has been reported.
    listener: &'a mut dyn FnMut(&Moment),
}

impl<'a> Narrator<'a> {
    /// `start` is the state before the step.
    pub fn new(start: Moment, order: Order, listener: &'a mut dyn FnMut(&Moment)) -> Narrator<'a> {
        Narrator { moment: start, order, stage: Stage::Descend, along: None, listener }
    }

    /// The moment after the step. The lines that follow the last step have no `event`.
    pub fn finish(mut self, event: Option<Event>, causes: Vec<Cause>) -> Moment {
        if let Some(event) = event
            && self.moment.event.is_none()
        {
            self.happen(event);
        }
        (self.moment.causes, self.moment.unread_causes) =
            causes.into_iter().partition(|cause| self.was_read(cause));
        self.show_line();
        self.moment
    }

    /// True if the test came as far as this cause.
    fn was_read(&self, cause: &Cause) -> bool {
        if let Some(cell) = cause.cell {
            return self.moment.cells(Use::Read).any(|read| read == cell);
        }
        let hit = self.moment.checks.iter().find(|check| check.hit);
        hit.and_then(|check| check.line).is_none_or(|line| line == cause.line)
    }

    fn show_line(&mut self) {
        if !self.moment.lines.is_empty() {
            (self.listener)(&self.moment);
        }
    }

    fn innermost(&mut self) -> &mut Call {
        self.moment.state.calls.last_mut().expect("a line runs inside a call")
    }

    fn pass(&mut self, kind: LineKind, anchor: Anchor, outcome: Option<bool>) {
        let (id, stage) = (LineId::Anchor(anchor), Some(self.stage));
        self.innermost().line = id;
        let (function, depth) = (self.innermost().function, self.moment.state.calls.len());
        self.moment.lines.push(Passed { kind, id, function, depth, outcome, stage });
    }

    fn leave(&mut self) {
        self.moment.returned = self.moment.state.calls.pop();
        if let Some(call) =
            self.moment.returned.clone().filter(|call| call.function == LineId::SEARCH)
        {
            self.moment.used_up = call.level.and_then(|_| self.moment.state.levels.pop());
            self.moment.left_call = Some(call);
        }
    }

    fn happen(&mut self, event: Event) {
        (self.moment.event, self.moment.event_at) = (Some(event), self.moment.lines.len());
        match event {
            Event::Place(square) => self.moment.queens.push(square),
            Event::Unplace(square) => {
                self.moment.queens.pop();
                if let Some(level) = self.moment.state.levels.last_mut() {
                    level.searched |= bit(square, self.order);
                }
            }
            Event::Wipeout(level) => self.moment.wiped_out = Some(level),
            _ => {}
        }
        self.moment.focus = event.square().or(self.moment.queens.last().copied());
    }

    fn cell(&mut self, name: &str, index: usize) -> &mut Content {
        let array = self.moment.state.arrays.iter_mut().find(|array| array.name == name);
        &mut array.expect("a machine uses only the arrays that it describes").cells[index]
    }

    fn access(&mut self, array: &str, index: usize, kind: Use) {
        let (cell, at) = (CellId { array: array.into(), index }, self.moment.lines.len());
        self.moment.accesses.push(Access { cell, kind, along: self.along, at });
    }
}

impl Listener for Narrator<'_> {
    fn note(&mut self, note: Note) -> &mut Self {
        if note.starts_a_line() {
            self.show_line();
        }
        match note {
            Note::Stage(stage) => (self.stage, self.along) = (stage, None),
            Note::Line(anchor, outcome) => self.pass(LineKind::Line, anchor, outcome),
            Note::Call(function, arguments) => {
                self.moment.state.calls.push(local::call(function, arguments, &[], function));
                self.pass(LineKind::Call, function, None);
            }
            Note::Return(anchor, value) => {
                self.pass(LineKind::Return, anchor, value);
                self.leave();
            }
            Note::Set(variable) => self.innermost().set(local::variable(&variable)),
            Note::ClearLocals => self.innermost().locals.clear(),
            Note::EnterLevel(index, squares) => {
                self.innermost().level = Some(index);
                self.moment.state.levels.push(Level { index, squares, ..Level::default() });
            }
            Note::Visit(square) => {
                self.moment.focus = Some(square);
                if let Some(level) = self.moment.state.levels.last_mut() {
                    level.tried |= bit(square, self.order);
                }
            }
            Note::Strike(level, mask) => self
                .moment
                .struck
                .extend(choices(mask).map(|choice| self.order.square(level, choice))),
            Note::WipedOut(level) => self.moment.wiped_out = Some(level),
            Note::Along(line) => self.along = Some(line),
            Note::Access(array, index, kind) => self.access(array, index, kind),
            Note::Write(array, index, None) => *self.cell(array, index) = Content::Unused,
            Note::Write(array, index, Some(value)) => {
                *self.cell(array, index) = Content::Value(value);
                self.access(array, index, Use::Write);
            }
            Note::Retire(array, index) => {
                if let Content::Value(value) = *self.cell(array, index) {
                    *self.cell(array, index) = Content::Old(value);
                }
            }
            Note::Check(check) => self.moment.checks.push(check()),
            Note::Event(event) => self.happen(event),
            Note::Remark(sentence) => self.moment.remark = Some(sentence),
        }
        self
    }
}

fn bit(square: Square, order: Order) -> u32 {
    1 << order.locate(square).1
}
