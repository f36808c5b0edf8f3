//! Questions about what a machine does next. The answer is found by running a copy of it.

use strum::{IntoStaticStr, VariantArray};

use crate::engine::describe::CellId;
use crate::engine::{Event, Run, Square};
use crate::text::listing::Listing;
use crate::text::names::{self, Names};
use crate::text::{Message, msg, sentence};

/// Further ahead than this, nobody could follow the answer.
const HORIZON: usize = 1_200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Kind {
    /// Where does the next queen go?
    NextQueen,
    /// Which flag refuses this square, and at what index?
    Flag,
    /// Which queen comes off next?
    NextOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Square(Square),
    /// A cell of a flag array.
    Cell(CellId),
}

#[derive(Clone)]
pub struct Question {
    pub kind: Kind,
    /// The step at which it is asked.
    pub at: u64,
    /// The square of the event that answers it.
    pub square: Square,
    /// The queens that come off before that event.
    removed: u64,
    /// The run just after that event.
    outcome: Run,
}

impl Question {
    /// `None` if this kind of question has no answer here.
    pub fn about(run: &Run, kind: Kind) -> Option<Question> {
        let mut outcome = run.clone();
        let mut events = std::iter::from_fn(|| outcome.step()).take(HORIZON);
        let square = match kind {
            Kind::NextQueen => events.find(|event| matches!(event, Event::Place(_)))?.square()?,
            Kind::Flag if run.is_recorded() => return None,
            Kind::Flag => {
                let square = events.next()?.square()?;
                outcome.moment().causes.iter().find_map(|cause| cause.cell)?;
                square
            }
            // Only where that queen is on the board already.
            Kind::NextOff => {
                match events.find(|event| matches!(event, Event::Place(_) | Event::Unplace(_)))? {
                    Event::Unplace(square) => square,
                    _ => return None,
                }
            }
        };
        Some(Question {
            kind,
            at: run.steps(),
            square,
            removed: outcome.counters().removed - run.counters().removed,
            outcome,
        })
    }

    /// One of the questions that have an answer here; the step decides which.
    pub fn any(run: &Run) -> Option<Question> {
        let possible: Vec<_> =
            Kind::VARIANTS.iter().copied().filter_map(|kind| Question::about(run, kind)).collect();
        possible.get(run.steps() as usize % possible.len().max(1)).cloned()
    }

    /// The step that answers it.
    pub fn answered_at(&self) -> u64 {
        self.outcome.steps()
    }

    /// Every answer that is right.
    pub fn answers(&self) -> Vec<Answer> {
        if self.kind != Kind::Flag {
            return vec![Answer::Square(self.square)];
        }
        self.outcome
            .moment()
            .causes
            .iter()
            .filter_map(|cause| cause.cell)
            .map(Answer::Cell)
            .collect()
    }

    pub fn prompt(&self, base: usize) -> Message {
        let names = Names::of(self.outcome.search(), base);
        msg!(
            format!("question.{}", self.kind.into_str()),
            square = names.square(self.square),
            piece = names::piece(self.outcome.search())
        )
    }

    pub fn reason(&self, listing: &Listing, base: usize) -> Message {
        let key = match self.kind {
            Kind::Flag => {
                return sentence::describe(&self.outcome, &self.outcome.moment(), listing, base);
            }
            Kind::NextOff => "question.why-off",
            Kind::NextQueen if self.removed == 0 => "question.why-queen",
            Kind::NextQueen => "question.why-queen-after",
        };
        let square = Names::of(self.outcome.search(), base).square(self.square);
        msg!(
            key,
            square = square,
            count = self.removed,
            piece = names::piece(self.outcome.search())
        )
    }
}
