//! A trait object for any machine. The stepping loop is compiled separately for each machine, so
//! dynamic dispatch happens once per loop instead of once per step.

use super::run_record::RunRecord;
use super::{Breakpoint, SeekGoal, SeekOutcome};
use crate::describe::{
    LineCounter, MachineState, ReadCounter, SilentListener, Snapshot, SnapshotBuilder,
    TraceListener,
};
use crate::machine::Machine;
use crate::{Event, FillOrder, Square};

pub trait AnyMachine: Send + Sync {
    /// Steps towards `goal`. Returns `None` if `max_steps` steps were not enough.
    fn advance(
        &mut self,
        record: &mut RunRecord,
        goal: SeekGoal,
        max_steps: u64,
    ) -> Option<SeekOutcome>;

    /// Returns the number of code lines in the next step and that step's event, without taking it.
    fn peek_step(&self) -> (usize, Option<Event>);

    /// Steps without updating counters, until the breakpoint has finished looking for its stop
    /// condition or step `end` is reached.
    fn run_to_breakpoint(&mut self, breakpoint: &mut Breakpoint, end: u64);

    /// Skips `ahead` steps on a copy of the machine, and describes the next step. `queens` are the
    /// queens on the board before that step.
    fn describe_step(
        &self,
        ahead: u64,
        queens: Vec<Square>,
        order: FillOrder,
        listener: &mut dyn FnMut(&Snapshot),
    ) -> Snapshot;

    fn state(&self) -> MachineState;

    fn choices_by_level(&self) -> &[u8];

    fn skip_subtree(&mut self);

    fn clone_box(&self) -> Box<dyn AnyMachine>;
}

impl<M: Machine> AnyMachine for M {
    fn advance(
        &mut self,
        record: &mut RunRecord,
        goal: SeekGoal,
        max_steps: u64,
    ) -> Option<SeekOutcome> {
        let Some(mut reads) = record.reads else {
            return match goal {
                SeekGoal::Step(step) => advance_to_step(self, record, step, max_steps),
                _ => advance(self, record, goal, max_steps, &mut SilentListener),
            };
        };
        let outcome = advance(self, record, goal, max_steps, &mut ReadCounter(&mut reads));
        record.reads = Some(reads);
        outcome
    }

    fn peek_step(&self) -> (usize, Option<Event>) {
        let mut lines = LineCounter(0);
        let event = self.clone().step(&mut lines);
        (lines.0, event)
    }

    fn run_to_breakpoint(&mut self, breakpoint: &mut Breakpoint, end: u64) {
        while breakpoint.step < end && !breakpoint.is_done() {
            let event = self.step(breakpoint);
            breakpoint.end_step(event);
        }
    }

    fn describe_step(
        &self,
        ahead: u64,
        queens: Vec<Square>,
        order: FillOrder,
        listener: &mut dyn FnMut(&Snapshot),
    ) -> Snapshot {
        let mut machine = self.clone();
        for _ in 0..ahead {
            machine.step(&mut SilentListener);
        }
        let start = Snapshot {
            state: Machine::state(&machine),
            queens: queens.clone(),
            ..Snapshot::default()
        };
        let mut builder = SnapshotBuilder::new(start, order, listener);
        let event = machine.step(&mut builder);
        let causes = match event {
            Some(Event::Reject(square, reasons)) => {
                machine.explain_rejection(square, reasons, &queens)
            }
            _ => Vec::new(),
        };
        builder.finish(event, causes)
    }

    fn state(&self) -> MachineState {
        Machine::state(self)
    }

    fn choices_by_level(&self) -> &[u8] {
        Machine::choices_by_level(self)
    }

    fn skip_subtree(&mut self) {
        Machine::skip_subtree(self);
    }

    fn clone_box(&self) -> Box<dyn AnyMachine> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyMachine> {
    fn clone(&self) -> Box<dyn AnyMachine> {
        (**self).clone_box()
    }
}

#[inline(always)]
fn advance(
    machine: &mut impl Machine,
    record: &mut RunRecord,
    goal: SeekGoal,
    max_steps: u64,
    trace: &mut impl TraceListener,
) -> Option<SeekOutcome> {
    for _ in 0..max_steps {
        if record.has_reached(goal) {
            break;
        }
        let Some(event) = machine.step(trace) else { return Some(SeekOutcome::Ended) };
        record.add_event(event);
    }
    if record.has_reached(goal) { Some(SeekOutcome::Arrived) } else { None }
}

/// Steps to a given step number. Playback and most jumps use this faster loop, which checks no
/// other condition on the way.
fn advance_to_step(
    machine: &mut impl Machine,
    record: &mut RunRecord,
    step: u64,
    max_steps: u64,
) -> Option<SeekOutcome> {
    let end = step.min(record.counters.steps.saturating_add(max_steps));
    while record.counters.steps < end {
        record.add_rejections(machine.skip_rejections(end - record.counters.steps - 1));
        let Some(event) = machine.step(&mut SilentListener) else {
            return Some(SeekOutcome::Ended);
        };
        record.add_event(event);
    }
    if record.counters.steps >= step { Some(SeekOutcome::Arrived) } else { None }
}
