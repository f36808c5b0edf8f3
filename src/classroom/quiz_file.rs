//! A quiz's seed and answers as a file. It holds no score: that is worked out again from them.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::lesson::Course;
use super::quiz::Answered;
use super::{Answer, Quiz};
use nqueens_engine::{MAX_N, Order, Run, Search, Square};
use nqueens_text::names::BoardNames;
use nqueens_text::{Message, msg};

/// Holds a puzzle that blocks every square of the largest board.
pub const MAX_BYTES: u64 = 64 << 10;
const FORMAT: u64 = 1;
const FORMAT_KEY: &str = "nqueens_quiz";

#[derive(Serialize, Deserialize)]
struct SavedQuiz {
    nqueens_quiz: u64,
    n: usize,
    algorithm: String,
    order: String,
    block: Vec<String>,
    queen: Vec<String>,
    seed: u64,
    answers: Vec<SavedAnswer>,
}

#[derive(Serialize, Deserialize)]
struct SavedAnswer {
    question: String,
    step: u64,
    /// `None` if it was shown.
    answer: Option<String>,
}

/// What a saved quiz comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuizMark {
    pub n: usize,
    pub seed: u64,
    pub right: usize,
    pub answered: usize,
    /// The questions of the whole quiz, also if it was left early.
    pub of: usize,
}

impl QuizMark {
    pub fn summary(self) -> Message {
        let key = if self.answered < self.of { "quiz.mark-unfinished" } else { "quiz.mark" };
        msg!(
            key,
            right = self.right,
            of = self.of,
            answered = self.answered,
            n = self.n,
            seed = self.seed.to_string()
        )
    }
}

pub fn write(quiz: &Quiz, search: &Search) -> String {
    let answer = |Answered { question, given }: &Answered| SavedAnswer {
        question: question.kind.into_str().to_owned(),
        step: question.at(),
        answer: given.map(answer_text),
    };
    let saved = SavedQuiz {
        nqueens_quiz: FORMAT,
        n: search.n,
        algorithm: search.algorithm.name().to_owned(),
        order: search.order.into_str().to_owned(),
        block: search.puzzle.blocked.iter().copied().map(square_text).collect(),
        queen: search.puzzle.fixed.iter().copied().map(square_text).collect(),
        seed: quiz.seed,
        answers: quiz.answered.iter().map(answer).collect(),
    };
    serde_json::to_string_pretty(&saved).expect("it is plain data") + "\n"
}

/// Whether a text is meant to be one, sound or not.
pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.to_lowercase().contains(FORMAT_KEY)
}

/// Asks the seed's questions again, and marks the saved answers.
pub fn mark(text: &str) -> Result<QuizMark, Message> {
    let saved = read(text)?;
    let (mut quiz, mut run) = (Quiz::new(saved.seed), Run::new(&search(&saved)?));
    let mut answers = saved.answers.iter();
    while let Some(question) = quiz.next_question(&run) {
        let given = answers.next();
        if given
            .is_some_and(|it| (&*it.question, it.step) != (question.kind.into_str(), question.at()))
        {
            return Err(msg!("quiz.other-questions"));
        }
        let text = given.and_then(|it| it.answer.as_ref());
        let given =
            question.answers.iter().copied().find(|&right| Some(&answer_text(right)) == text);
        run = question.outcome().clone();
        quiz.answered.push(Answered { question, given });
    }
    if answers.next().is_some() {
        return Err(msg!("quiz.other-questions"));
    }
    let (answered, of) = (saved.answers.len(), quiz.answered.len());
    Ok(QuizMark { n: saved.n, seed: saved.seed, right: quiz.right(), answered, of })
}

fn read(text: &str) -> Result<SavedQuiz, Message> {
    let damaged = |error: serde_json::Error| msg!("quiz.damaged", cause = error.to_string());
    let value: serde_json::Value = serde_json::from_str(&text.to_lowercase()).map_err(damaged)?;
    match value[FORMAT_KEY].as_u64() {
        Some(other) if other != FORMAT => {
            Err(msg!("quiz.other-format", format = other, known = FORMAT))
        }
        _ => serde_json::from_value(value).map_err(damaged),
    }
}

fn search(saved: &SavedQuiz) -> Result<Search, Message> {
    let unknown = |key| msg!("quiz.bad-value", key = key);
    let form = Course::forms().into_iter().find(|form| form.name() == saved.algorithm);
    let order = Order::VARIANTS.iter().copied().find(|order| order.into_str() == saved.order);
    let n = Some(saved.n).filter(|n| (1..=MAX_N).contains(n)).ok_or_else(|| unknown("n"))?;
    let mut search = Search::new(n, form.ok_or_else(|| unknown("algorithm"))?);
    search.order = order.ok_or_else(|| unknown("order"))?;
    let names = BoardNames::new(&search, 0);
    let squares = |all: &[String]| {
        all.iter().map(|text| names.parse_square(text, n)).collect::<Result<_, _>>()
    };
    (search.puzzle.blocked, search.puzzle.fixed) = (squares(&saved.block)?, squares(&saved.queen)?);
    search.validate().map_err(|error| names.describe_search_error(&search, error))?;
    Ok(search)
}

fn square_text(square: Square) -> String {
    format!("{},{}", square.row, square.col)
}

fn answer_text(answer: Answer) -> String {
    match answer {
        Answer::Square(square) => square_text(square),
        Answer::Cell(cell) => format!("{}[{}]", cell.array, cell.index),
        Answer::Number(number) => number.to_string(),
        Answer::Line(anchor) => anchor.to_owned(),
    }
}
