//! A place in a trace where the run goes wrong, and the words for it.

use crate::analysis::findings::Findings;
use nqueens_engine::{Clash, Square};
use nqueens_text::{Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub instant: usize,
    pub line: usize,
    pub kind: MistakeKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MistakeKind {
    /// A queen is put on an attacked square.
    Attacked(Clash),
    /// A safe square gets no queen.
    Refused(Square, Option<Leftover>),
    /// A level is left, and this safe square has had no queen.
    Skipped(Square),
    /// With the same queens before her, a queen is put on this square again.
    Repeated(Square),
    /// One of those that rest on no queens.
    Told(Message),
}

/// The last cell that a test read, which was written for a queen who has gone since.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    /// As the program would write it: `flag[3]`.
    pub cell: String,
    pub line: usize,
    pub step: usize,
    pub queen: Square,
}

impl Mistake {
    pub fn at(findings: &Findings, instant: usize, kind: MistakeKind) -> Mistake {
        Mistake { instant, line: findings.tracing.trace.records[instant].line, kind }
    }

    pub fn text(&self, findings: &Findings, base: Option<usize>) -> Message {
        let names = match (&self.kind, findings.names(base)) {
            (MistakeKind::Told(text), _) => return text.clone(),
            (_, names) => names.expect("the other kinds are found on the board"),
        };
        match self.kind {
            MistakeKind::Attacked(clash) => {
                msg!(
                    "mistake.attacked",
                    square = names.at(clash.second),
                    clash = names.clash(clash)
                )
            }
            MistakeKind::Refused(square, None) => {
                msg!("mistake.refused", square = names.at(square))
            }
            MistakeKind::Refused(square, Some(ref leftover)) => msg!(
                "mistake.stale",
                square = names.at(square),
                cell = leftover.cell.clone(),
                line = leftover.line,
                step = leftover.step as u64,
                queen = names.at(leftover.queen)
            ),
            MistakeKind::Skipped(square) => msg!("mistake.skipped", square = names.at(square)),
            MistakeKind::Repeated(square) => msg!("mistake.repeated", square = names.at(square)),
            MistakeKind::Told(ref text) => text.clone(),
        }
    }
}
