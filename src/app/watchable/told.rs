//! What is said of a step, of a first mistake, and of a whole run.

use strum::IntoStaticStr;

use nqueens_engine::describe::LineKind;
use nqueens_engine::{Conflict, Event, RunPosition, Square};
use nqueens_text::Message;

/// A sentence, and the word that it opens with.
pub struct Told {
    pub badge: Badge,
    pub text: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Badge {
    Start,
    Placed,
    Refused,
    Solution,
    Wipeout,
    Discarded,
    Backtrack,
    Removed,
    Finished,
    Wrong,
    Call,
    Line,
    Return,
    Why,
    Until,
    WhatIf,
    ByHand,
    DeadEnd,
}

impl Badge {
    /// Only a search that `has_levels` has anything to go back to.
    pub fn of_event(event: Option<Event>, has_levels: bool) -> Badge {
        match event {
            None => Badge::Start,
            Some(Event::Place(_)) => Badge::Placed,
            Some(Event::Reject(..)) => Badge::Refused,
            Some(Event::Solution) => Badge::Solution,
            Some(Event::Wipeout(_)) => Badge::Wipeout,
            Some(Event::Discard) => Badge::Discarded,
            Some(Event::Unplace(_)) if has_levels => Badge::Backtrack,
            Some(Event::Unplace(_)) => Badge::Removed,
        }
    }

    pub fn of_line(kind: LineKind) -> Badge {
        match kind {
            LineKind::Call => Badge::Call,
            LineKind::Line => Badge::Line,
            LineKind::Return => Badge::Return,
        }
    }

    pub fn says(self, text: Message) -> Told {
        Told { badge: self, text }
    }
}

pub enum Lookup {
    /// With a notice, where the sentence there does not tell what is wrong.
    Found(RunPosition, Option<Message>),
    Missing(Message),
    NotYet,
}

/// What the board picks out at a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Clash(Conflict),
    /// A safe square that was passed over.
    Missed(Square),
    /// Where a queen stood whose flag is still set.
    Leftover(Square),
    /// The queen who should have come off.
    Newest(Square),
    /// It is nothing that a square can show.
    Elsewhere,
}

/// The line over the panes of a student's run, or of a search with lines left out.
pub struct Headline {
    pub tone: Tone,
    pub word: Message,
    pub text: Message,
    pub remark: Option<Message>,
    /// The next rung of help, on a row of its own.
    pub help: Option<Message>,
    /// Whether the text is worth more rows, where one does not hold it.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Neutral,
}

impl Headline {
    pub fn new(tone: Tone, word: Message, text: Message) -> Headline {
        Headline { tone, word, text, remark: None, help: None, is_whole: false }
    }
}
