//! What came of running a program on small boards, and of trying edits.

use std::ops::RangeInclusive;

use super::fix::Fix;
use crate::analysis::program::{Ending, Judged, Verdict};
use nqueens_text::{Message, Phrase, msg};

/// A smaller board's answer is 0 or 1, and a right program may refuse it.
pub const SMALL_BOARDS: RangeInclusive<usize> = 4..=8;

pub struct Help {
    pub boards: SmallBoards,
    pub quest: Quest,
    /// The program's other files, in which no edit is tried.
    pub unedited: Vec<String>,
}

/// The runs at other sizes than the one that was asked for.
#[derive(Default)]
pub struct SmallBoards {
    /// The smallest first.
    pub failed: Vec<Judged>,
    /// Whether it ended on the smallest board, with any answer.
    pub has_ended: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditCount {
    pub done: usize,
    /// As many as have been thought of so far.
    pub planned: usize,
}

/// How the search for a fix ended.
pub enum Quest {
    /// The program is right, or only slow, or may not have had its N.
    Needless,
    /// The program is a starter, with these tests still to write.
    Unwritten(Vec<usize>),
    /// No edits were tried, for this reason.
    Declined(Message),
    Found(Box<Fix>),
    Fruitless(EditCount),
    /// With the seconds that it had.
    OutOfTime(EditCount, u64),
    Stopped(EditCount),
}

impl SmallBoards {
    /// Whether a run at another size counts against a program whose verdict is `asked`.
    pub fn is_failure(judged: &Judged, asked: &Judged) -> bool {
        match judged.verdict {
            _ if judged.is_excused => false,
            Verdict::Wrong | Verdict::Crashed => true,
            Verdict::Timeout => judged.ending == Ending::Endless,
            verdict => verdict == Verdict::Unreadable && asked.verdict == verdict,
        }
    }

    /// Whether a run that was stopped at a limit may only have needed more.
    pub fn may_be_slow(&self, asked: &Judged) -> bool {
        let has_large_board = asked.n > *SMALL_BOARDS.end() && !asked.got_n;
        !matches!(asked.ending, Ending::ByItself | Ending::Endless)
            && (self.has_ended || has_large_board)
    }

    /// The runs that a fix has to mend, the smallest first.
    pub fn failures<'a>(&'a self, asked: &'a Judged) -> Vec<&'a Judged> {
        let fails =
            asked.verdict != Verdict::Right && !asked.is_excused && !self.may_be_slow(asked);
        let mut all: Vec<&Judged> = self.failed.iter().chain(fails.then_some(asked)).collect();
        all.sort_by_key(|judged| judged.n);
        all
    }
}

impl Help {
    pub fn fix(&self) -> Option<&Fix> {
        if let Quest::Found(fix) = &self.quest { Some(fix) } else { None }
    }

    /// The smallest N at which it was run and was not right.
    pub fn fails_at(&self, asked: &Judged) -> Option<usize> {
        let own = (asked.verdict != Verdict::Right).then_some(asked.n);
        self.boards.failed.iter().map(|judged| judged.n).chain(own).min()
    }

    /// The run that shows the fault best, if that is not the one that was asked for.
    pub fn clearer(&self, asked: &Judged) -> Option<&Judged> {
        let first = self.boards.failed.first().filter(|first| first.verdict != Verdict::Unreadable);
        first.filter(|first| first.n < asked.n || asked.verdict == Verdict::Right)
    }

    /// Why no line is named, if one was looked for.
    pub fn without_fix(&self) -> Option<Message> {
        let why = match self.quest {
            Quest::Needless | Quest::Found(_) => return None,
            Quest::Unwritten(ref lines) => {
                msg!("fix.unwritten", lines = Phrase::list(lines.iter().map(ToString::to_string)))
            }
            Quest::Declined(ref why) => return Some(why.clone()),
            Quest::Fruitless(tries) => msg!("fix.none", done = tries.done as u64),
            Quest::OutOfTime(tries, seconds) => {
                msg!("fix.gave-up", done = tries.done as u64, seconds = seconds)
            }
            Quest::Stopped(tries) => msg!("fix.stopped", done = tries.done as u64),
        };
        Some(match &self.unedited[..] {
            [] => why,
            files => {
                msg!("fix.other-files", why = why, files = Phrase::list(files.iter().cloned()))
            }
        })
    }
}
