//! The steps and the other output of a run, kept small: a run has millions of them.

use super::lines::{self, Printed, Verb};
use super::numbering::Numbering;
use crate::engine::{Event, Search, Square};
use crate::text::names::Names;
use crate::text::{Message, at_line};

/// Further than any window reaches.
const LONGEST_OUTPUT_LINE: usize = 400;

#[derive(Clone, Copy)]
pub struct Step {
    pub line: u32,
    pub verb: Verb,
    row: u8,
    col: u8,
}

impl Step {
    pub fn new(line: u32, verb: Verb, square: Square) -> Step {
        Step { line, verb, row: square.row as u8, col: square.col as u8 }
    }

    pub fn square(self) -> Square {
        Square { row: self.row.into(), col: self.col.into() }
    }

    pub fn is_place(&self) -> bool {
        self.verb == Verb::Place
    }

    pub fn is_unplace(&self) -> bool {
        self.verb == Verb::Unplace
    }

    pub fn event(self) -> Event {
        match self.verb {
            Verb::Place => Event::Place(self.square()),
            Verb::Unplace => Event::Unplace(self.square()),
            Verb::Reject(reasons) => Event::Reject(self.square(), reasons),
            Verb::Solution => Event::Solution,
            Verb::Discard => Event::Discard,
        }
    }
}

/// The lines that are no steps.
#[derive(Default)]
pub struct Output {
    text: String,
    /// For each stretch between two steps, its last line and where it ends in `text`.
    ends: Vec<(u32, u32)>,
}

impl Output {
    fn push(&mut self, line: u32, text: &str, last_step: u32) {
        self.text.extend(text.chars().take(LONGEST_OUTPUT_LINE));
        self.text.push('\n');
        self.ends.pop_if(|(previous, _)| *previous > last_step);
        self.ends.push((line, self.text.len() as u32));
    }

    /// What was printed before the step on `line`.
    pub fn before(&self, line: u32) -> impl DoubleEndedIterator<Item = &str> {
        let stretches = &self.ends[..self.ends.partition_point(|&(last, _)| last <= line)];
        self.text[..stretches.last().map_or(0, |&(_, end)| end as usize)].lines()
    }
}

#[derive(Default)]
pub struct Transcript {
    pub steps: Vec<Step>,
    pub output: Output,
    /// The line, row and column of a queen just past the edge. Nothing after her is read.
    pub past_edge: Option<(u32, i64, i64)>,
}

impl Transcript {
    pub fn read(text: &str, board: &Search, numbering: &Numbering) -> Result<Transcript, Message> {
        let mut transcript = Transcript::default();
        for (line, text) in (1u32..).zip(text.lines()) {
            let at_line = |what| at_line(line as usize, what);
            let (other, printed) = lines::parse(text).map_err(at_line)?;
            if !other.trim().is_empty() {
                let last_step = transcript.steps.last().map_or(0, |step| step.line);
                transcript.output.push(line, other, last_step);
            }
            let Some(printed) = printed else { continue };
            if numbering.is_root(printed) {
                continue;
            }
            let Printed { verb, row, col, is_json } = printed;
            let base = if is_json { 0 } else { numbering.base };
            let [plain_row, plain_col] =
                if is_json { [row, col] } else { numbering.convert([row, col]) };
            match Names::of(board, base).square_at(plain_row, plain_col, board.n) {
                Ok(square) => transcript.steps.push(Step::new(line, verb, square)),
                Err(what) => {
                    let is_one_past = plain_row.max(plain_col) == (board.n + base) as i64
                        && plain_row.min(plain_col) >= base as i64;
                    if !is_one_past || verb != Verb::Place || transcript.steps.is_empty() {
                        return Err(at_line(what));
                    }
                    transcript.past_edge = Some((line, row, col));
                    break;
                }
            }
        }
        Ok(transcript)
    }
}
