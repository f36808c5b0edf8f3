//! A listener that checks each line of code that a machine runs against one stop condition.

use super::{RunDirection, StopCondition};
use crate::describe::{Anchor, LineId, Snapshot, TraceItem, TraceListener};
use crate::{Event, RunPosition};

pub struct Breakpoint {
    until: StopCondition,
    direction: RunDirection,
    from: RunPosition,
    /// The number of completed steps.
    pub step: u64,
    /// `line` counts the lines that have run in the current step, and `hits` lists the lines on
    /// which the condition was met.
    line: usize,
    hits: Vec<usize>,
    has_reported_event: bool,
    depth: usize,
    /// The current value of the watched array element, if an element is watched.
    value: Option<u32>,
    /// The first match after `from` or, when running backwards, the last match before `from`.
    pub found: Option<RunPosition>,
    pub has_ended: bool,
}

impl Breakpoint {
    /// Creates a breakpoint that starts checking at `step`, which `snapshot` describes.
    pub(crate) fn new(
        until: StopCondition,
        direction: RunDirection,
        from: RunPosition,
        step: u64,
        snapshot: &Snapshot,
    ) -> Breakpoint {
        let value = match until {
            StopCondition::Change(cell) => snapshot.array(cell.array).elements[cell.index].value(),
            _ => None,
        };
        Breakpoint {
            until,
            direction,
            from,
            step,
            line: 0,
            hits: Vec::new(),
            has_reported_event: false,
            depth: snapshot.state.calls.len(),
            value,
            found: None,
            has_ended: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.has_ended || (self.found.is_some() && self.direction == RunDirection::Forwards)
    }

    #[inline(always)]
    fn stops_at_line(&self, anchor: Anchor) -> bool {
        matches!(self.until, StopCondition::Line(LineId::Anchor(wanted)) if wanted == anchor)
    }

    #[inline(always)]
    fn watches_element(&self, array: &str, index: usize) -> bool {
        matches!(&self.until, StopCondition::Change(cell) if cell.index == index && cell.array == array)
    }

    /// Finishes the current step. `event` is `None` for the lines that run after the last step.
    #[inline(always)]
    pub fn end_step(&mut self, event: Option<Event>) {
        if !self.has_reported_event
            && let Some(event) = event
        {
            self.event(event);
        }
        for line in self.hits.drain(..) {
            let position = if line == self.line && event.is_some() {
                RunPosition::at_step(self.step + 1)
            } else {
                RunPosition { step: self.step, line }
            };
            match self.direction {
                RunDirection::Forwards if position > self.from => {
                    _ = self.found.get_or_insert(position)
                }
                RunDirection::Back if position < self.from => self.found = Some(position),
                _ => {}
            }
        }
        self.line = 0;
        self.has_reported_event = false;
        self.has_ended = event.is_none();
        self.step += 1;
    }
}

impl TraceListener for Breakpoint {
    #[inline(always)]
    fn report(&mut self, item: TraceItem) -> &mut Self {
        if item.starts_a_code_line() {
            self.line += 1;
        }
        let is_hit = match item {
            TraceItem::Line(anchor, _) => self.stops_at_line(anchor),
            TraceItem::Call(anchor, _) => {
                self.depth += 1;
                self.until == StopCondition::Call(self.depth) || self.stops_at_line(anchor)
            }
            TraceItem::Return(anchor, _) => {
                self.depth -= 1;
                self.until == StopCondition::Return(self.depth + 1) || self.stops_at_line(anchor)
            }
            TraceItem::EnterLevel(level, _) => self.until == StopCondition::Level(level),
            TraceItem::Write(array, index, value) if self.watches_element(array, index) => {
                std::mem::replace(&mut self.value, value) != value
            }
            TraceItem::MarkStale(array, index) if self.watches_element(array, index) => {
                self.value.take().is_some()
            }
            TraceItem::Event(event) => {
                self.has_reported_event = true;
                matches!(event, Event::Place(square) if self.until == StopCondition::Queen(square))
            }
            _ => false,
        };
        if is_hit {
            self.hits.push(self.line);
        }
        self
    }
}
