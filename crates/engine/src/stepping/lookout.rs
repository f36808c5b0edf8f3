//! Listens to a machine's lines for the one thing that is waited for.

use super::{RunDirection, Until};
use crate::describe::{Anchor, LineId, Listener, Moment, Note};
use crate::{Event, Spot};

pub struct Lookout {
    until: Until,
    direction: RunDirection,
    from: Spot,
    /// The steps that are done.
    pub step: u64,
    /// The lines that have run since, and those of them on which it happened.
    line: usize,
    hits: Vec<usize>,
    has_named_event: bool,
    depth: usize,
    /// What the cell holds, if one is watched.
    value: Option<u32>,
    /// The first spot after `from`, or going back the last before it.
    pub found: Option<Spot>,
    pub has_ended: bool,
}

impl Lookout {
    /// It starts to look at this `step`, whose `moment` that is.
    pub(crate) fn new(
        until: Until,
        direction: RunDirection,
        from: Spot,
        (step, moment): (u64, &Moment),
    ) -> Lookout {
        let value = match until {
            Until::Change(cell) => moment.array(cell.array).cells[cell.index].value(),
            _ => None,
        };
        Lookout {
            until,
            direction,
            from,
            step,
            line: 0,
            hits: Vec::new(),
            has_named_event: false,
            depth: moment.state.calls.len(),
            value,
            found: None,
            has_ended: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.has_ended || (self.found.is_some() && self.direction == RunDirection::Forwards)
    }

    #[inline(always)]
    fn waits_for_line(&self, anchor: Anchor) -> bool {
        matches!(self.until, Until::Line(LineId::Anchor(wanted)) if wanted == anchor)
    }

    #[inline(always)]
    fn watches(&self, array: &str, index: usize) -> bool {
        matches!(&self.until, Until::Change(cell) if cell.index == index && cell.array == array)
    }

    /// `None` for the lines that follow the last step.
    #[inline(always)]
    pub fn end_step(&mut self, event: Option<Event>) {
        if let Some(event) = event.filter(|_| !self.has_named_event) {
            self.event(event);
        }
        for line in self.hits.drain(..) {
            let spot = if line == self.line && event.is_some() {
                Spot::at(self.step + 1)
            } else {
                Spot { step: self.step, line }
            };
            match self.direction {
                RunDirection::Forwards if spot > self.from => _ = self.found.get_or_insert(spot),
                RunDirection::Back if spot < self.from => self.found = Some(spot),
                _ => {}
            }
        }
        (self.line, self.has_named_event, self.has_ended) = (0, false, event.is_none());
        self.step += 1;
    }
}

impl Listener for Lookout {
    #[inline(always)]
    fn note(&mut self, note: Note) -> &mut Self {
        self.line += usize::from(note.starts_a_line());
        let is_hit = match note {
            Note::Line(anchor, _) => self.waits_for_line(anchor),
            Note::Call(anchor, _) => {
                self.depth += 1;
                self.until == Until::Call(self.depth) || self.waits_for_line(anchor)
            }
            Note::Return(anchor, _) => {
                self.depth -= 1;
                self.until == Until::Return(self.depth + 1) || self.waits_for_line(anchor)
            }
            Note::EnterLevel(level, _) => self.until == Until::Level(level),
            Note::Write(array, index, value) if self.watches(array, index) => {
                std::mem::replace(&mut self.value, value) != value
            }
            Note::Retire(array, index) if self.watches(array, index) => self.value.take().is_some(),
            Note::Event(event) => {
                self.has_named_event = true;
                matches!(event, Event::Place(square) if self.until == Until::Queen(square))
            }
            _ => false,
        };
        if is_hit {
            self.hits.push(self.line);
        }
        self
    }
}
