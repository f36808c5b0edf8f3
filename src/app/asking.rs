//! A question on screen, with the cursor and then the verdict.

use crate::classroom::{Answer, Kind, Question};
use crate::engine::Run;
use crate::engine::describe::CellId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    /// The answer was shown, and none was given.
    Shown,
}

pub struct Asking {
    pub question: Question,
    /// What the cursor is on, once it has been moved.
    moved_to: Option<Answer>,
    pub verdict: Option<Verdict>,
}

impl Asking {
    pub fn new(question: Question) -> Asking {
        Asking { question, moved_to: None, verdict: None }
    }

    /// Whether it is waiting for an answer.
    pub fn is_open(&self, run: &Run) -> bool {
        self.verdict.is_none() && run.steps() == self.question.at
    }

    /// The step at which playback has to stop.
    pub fn stop(&self) -> u64 {
        if self.verdict.is_some() { self.question.answered_at() } else { self.question.at }
    }

    /// Takes an answer, or `None` to have it shown.
    pub fn answer(&mut self, given: Option<Answer>) {
        self.moved_to = given;
        self.verdict = Some(match given {
            None => Verdict::Shown,
            Some(given) if self.question.answers().contains(&given) => Verdict::Right,
            Some(_) => Verdict::Wrong,
        });
    }

    /// It starts in a corner, which gives nothing away.
    pub fn cursor(&self, run: &Run) -> Answer {
        if let Some(answer) = self.moved_to {
            return answer;
        }
        match run.moment().flag_arrays().next() {
            Some((_, array)) if self.question.kind == Kind::Flag => {
                Answer::Cell(CellId { array: array.name, index: 0 })
            }
            _ => Answer::Square(Default::default()),
        }
    }

    pub fn move_cursor(&mut self, run: &Run, down: isize, right: isize) {
        let within =
            |index: usize, by: isize, count: usize| index.saturating_add_signed(by).min(count - 1);
        self.moved_to = Some(match self.cursor(run) {
            Answer::Square(square) => {
                Answer::Square(square.offset(down, right, run.search().n).unwrap_or(square))
            }
            Answer::Cell(cell) => {
                let moment = run.moment();
                let arrays: Vec<_> = moment.flag_arrays().map(|(_, array)| array).collect();
                let row = arrays.iter().position(|array| array.name == cell.array).unwrap_or(0);
                let array = arrays[within(row, down, arrays.len())];
                Answer::Cell(CellId {
                    array: array.name,
                    index: within(cell.index, right, array.cells.len()),
                })
            }
        });
    }
}
