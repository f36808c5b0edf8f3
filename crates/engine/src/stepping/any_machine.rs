//! Any machine, behind one type. Its loop is compiled for each machine, so that only the call of
//! the whole loop is dynamic.

use super::tally::Tally;
use super::{Goal, Lookout, Outcome};
use crate::describe::{LineCounter, Listener, Moment, Narrator, ReadCounter, Silent, State};
use crate::machine::Machine;
use crate::{Event, Order, Square};

pub trait AnyMachine: Send + Sync {
    /// Steps towards `goal`. `None` means that `most` steps were not enough.
    fn advance(&mut self, tally: &mut Tally, goal: Goal, most: u64) -> Option<Outcome>;

    /// The number of lines in the next step, which is not taken, and its event.
    fn lines_ahead(&self) -> (usize, Option<Event>);

    /// Steps on with no record kept, until the lookout is done or has come to step `end`.
    fn look_out(&mut self, lookout: &mut Lookout, end: u64);

    /// Describes the step that comes after `ahead` others, at which `queens` are on the board.
    fn narrate(
        &self,
        ahead: u64,
        queens: Vec<Square>,
        order: Order,
        listener: &mut dyn FnMut(&Moment),
    ) -> Moment;

    fn state(&self) -> State;

    fn pos(&self) -> &[u8];

    fn skip_subtree(&mut self);

    fn boxed(&self) -> Box<dyn AnyMachine>;
}

impl<M: Machine> AnyMachine for M {
    fn advance(&mut self, tally: &mut Tally, goal: Goal, most: u64) -> Option<Outcome> {
        let Some(mut reads) = tally.reads else {
            return match goal {
                Goal::Step(step) => advance_to_step(self, tally, step, most),
                _ => advance(self, tally, goal, most, &mut Silent),
            };
        };
        let outcome = advance(self, tally, goal, most, &mut ReadCounter(&mut reads));
        tally.reads = Some(reads);
        outcome
    }

    fn lines_ahead(&self) -> (usize, Option<Event>) {
        let mut lines = LineCounter(0);
        let event = self.clone().step(&mut lines);
        (lines.0, event)
    }

    fn look_out(&mut self, lookout: &mut Lookout, end: u64) {
        while lookout.step < end && !lookout.is_done() {
            let event = self.step(lookout);
            lookout.end_step(event);
        }
    }

    fn narrate(
        &self,
        ahead: u64,
        queens: Vec<Square>,
        order: Order,
        listener: &mut dyn FnMut(&Moment),
    ) -> Moment {
        let mut machine = self.clone();
        for _ in 0..ahead {
            machine.step(&mut Silent);
        }
        let start =
            Moment { state: Machine::state(&machine), queens: queens.clone(), ..Moment::default() };
        let mut narrator = Narrator::new(start, order, listener);
        let event = machine.step(&mut narrator);
        let causes = match event {
            Some(Event::Reject(square, reasons)) => machine.causes(square, reasons, &queens),
            _ => Vec::new(),
        };
        narrator.finish(event, causes)
    }

    fn state(&self) -> State {
        Machine::state(self)
    }

    fn pos(&self) -> &[u8] {
        Machine::pos(self)
    }

    fn skip_subtree(&mut self) {
        Machine::skip_subtree(self);
    }

    fn boxed(&self) -> Box<dyn AnyMachine> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyMachine> {
    fn clone(&self) -> Box<dyn AnyMachine> {
        (**self).boxed()
    }
}

#[inline(always)]
fn advance(
    machine: &mut impl Machine,
    tally: &mut Tally,
    goal: Goal,
    most: u64,
    trace: &mut impl Listener,
) -> Option<Outcome> {
    for _ in 0..most {
        if tally.is_at(goal) {
            break;
        }
        let Some(event) = machine.step(trace) else { return Some(Outcome::Ended) };
        tally.note(event);
    }
    tally.is_at(goal).then_some(Outcome::Arrived)
}

/// Playback and most jumps go to a step, so there is nothing to ask on the way.
fn advance_to_step(
    machine: &mut impl Machine,
    tally: &mut Tally,
    step: u64,
    most: u64,
) -> Option<Outcome> {
    let end = step.min(tally.counters.steps.saturating_add(most));
    while tally.counters.steps < end {
        tally.note_refusals(machine.pass_refusals(end - tally.counters.steps - 1));
        let Some(event) = machine.step(&mut Silent) else { return Some(Outcome::Ended) };
        tally.note(event);
    }
    (tally.counters.steps >= step).then_some(Outcome::Arrived)
}
