//! The steps of a run, stored compactly because a run can have millions of them.

use super::lines::{self, PrintedStep, StepAction};
use super::numbering::SquareNumbering;
use nqueens_engine::{Event, Search, Square};
use nqueens_text::names::BoardNotation;
use nqueens_text::{Message, error_at_line};

#[derive(Clone, Copy)]
pub struct Step {
    pub line: u32,
    pub verb: StepAction,
    row: u8,
    col: u8,
}

impl Step {
    pub fn new(line: u32, verb: StepAction, square: Square) -> Step {
        Step { line, verb, row: square.row as u8, col: square.col as u8 }
    }

    pub fn square(self) -> Square {
        Square { row: self.row.into(), col: self.col.into() }
    }

    pub fn is_place(&self) -> bool {
        self.verb == StepAction::Place
    }

    pub fn is_unplace(&self) -> bool {
        self.verb == StepAction::Unplace
    }

    pub fn event(self) -> Event {
        match self.verb {
            StepAction::Place => Event::Place(self.square()),
            StepAction::Unplace => Event::Unplace(self.square()),
            StepAction::Reject(reasons) => Event::Reject(self.square(), reasons),
            StepAction::Solution => Event::Solution,
            StepAction::Discard => Event::Discard,
        }
    }
}

#[derive(Default)]
pub struct ParsedSteps {
    pub steps: Vec<Step>,
    /// The output line, row and column of a queen just past the edge of the board. Nothing after
    /// that queen is read.
    pub past_edge: Option<(u32, i64, i64)>,
}

impl ParsedSteps {
    pub fn read(
        text: &str,
        board: &Search,
        numbering: &SquareNumbering,
    ) -> Result<ParsedSteps, Message> {
        let mut transcript = ParsedSteps::default();
        for (line, text) in (1u32..).zip(text.lines()) {
            let error_at_line = |what| error_at_line(line as usize, what);
            let (_, printed) = lines::parse(text).map_err(error_at_line)?;
            let Some(printed) = printed else { continue };
            if numbering.is_placeholder_square(printed) {
                continue;
            }
            let PrintedStep { verb, row, col, is_json } = printed;
            let base = if is_json { 0 } else { numbering.base };
            let [plain_row, plain_col] =
                if is_json { [row, col] } else { numbering.convert([row, col]) };
            match BoardNotation::new(board, base).square_from_labels(plain_row, plain_col, board.n)
            {
                Ok(square) => transcript.steps.push(Step::new(line, verb, square)),
                Err(what) => {
                    let is_just_past_edge = plain_row.max(plain_col) == (board.n + base) as i64
                        && plain_row.min(plain_col) >= base as i64;
                    if !is_just_past_edge
                        || verb != StepAction::Place
                        || transcript.steps.is_empty()
                    {
                        return Err(error_at_line(what));
                    }
                    transcript.past_edge = Some((line, row, col));
                    break;
                }
            }
        }
        Ok(transcript)
    }
}
