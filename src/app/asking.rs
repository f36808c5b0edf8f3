//! A question on screen: the way to it, the answer, and the playing out. A quiz is one after another.

use super::{App, Effect, Move};
use crate::classroom::{Answer, Kind, Question};
use crate::engine::Run;
use crate::engine::describe::CellId;
use crate::text::msg;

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

impl App {
    pub fn open_question(&self) -> Option<&Asking> {
        self.asking.as_ref().filter(|asking| asking.is_open(self.player.run()))
    }

    /// Asks about the step on screen.
    pub(super) fn ask(&mut self, kind: Option<Kind>) {
        self.playback.pause();
        self.player.stop();
        let run = self.player.run();
        self.asking = kind
            .and_then(|kind| Question::about(run, kind))
            .or_else(|| Question::any(run))
            .map(Asking::new);
        self.diagonals = self.diagonals.filter(|_| kind.is_some());
        if self.asking.is_none() {
            self.notice = Some(msg!("notice.no-question"));
        }
    }

    /// Takes an answer, or `None` to have it shown, and plays it out.
    pub(super) fn answer(&mut self, given: Option<Answer>) {
        let Some(asking) = self.asking.as_mut().filter(|asking| asking.is_open(self.player.run()))
        else {
            return;
        };
        let is_right = given.is_some_and(|given| asking.question.answers().contains(&given));
        asking.moved_to = given;
        asking.verdict =
            Some(given.map_or(Verdict::Shown, |_| {
                if is_right { Verdict::Right } else { Verdict::Wrong }
            }));
        if let Some(quiz) = self.quiz.as_mut().filter(|_| given.is_some()) {
            quiz.asked += 1;
            quiz.right += usize::from(is_right);
        }
        self.playback.play();
    }

    /// Hurries playback to its stop. From there, goes on to the next question or page.
    pub(super) fn go_on(&mut self) -> Option<Effect> {
        if let Some(stop) =
            self.asking.as_ref().map(Asking::stop).filter(|&stop| stop > self.player.run().steps())
        {
            return self.go(Move::To(stop));
        }
        self.asking = None;
        self.next_in_quiz();
        self.lesson_forward()
    }

    pub(super) fn next_in_quiz(&mut self) {
        if let Some(quiz) = &mut self.quiz {
            self.asking = quiz.next_question(self.player.run()).map(Asking::new);
            if !self.player.run().is_finished() {
                self.playback.play();
            }
        }
    }
}
