//! Saves a quiz's seed and answers as JSON. The file holds no score: the score is recomputed from
//! the seed and the answers.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::lesson::CourseDefaults;
use super::quiz::AnsweredQuestion;
use super::{Answer, Quiz};
use nqueens_engine::{FillOrder, MAX_N, Run, Search, Square};
use nqueens_text::names::BoardNotation;
use nqueens_text::{Message, msg};

/// The size limit for a quiz file. It allows for a puzzle that blocks every square of the largest
/// board.
pub const MAX_BYTES: u64 = 64 << 10;
const FORMAT_VERSION: u64 = 1;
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
    /// The student's answer, or `None` if the student asked to see the correct answer.
    answer: Option<String>,
}

/// The score of a saved quiz.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuizScore {
    pub n: usize,
    pub seed: u64,
    pub right: usize,
    pub answered: usize,
    /// The number of questions in the whole quiz, even if the student stopped early.
    pub total: usize,
}

impl QuizScore {
    pub fn summary(self) -> Message {
        let key = if self.answered < self.total { "quiz.mark-unfinished" } else { "quiz.mark" };
        msg!(
            key,
            right = self.right,
            of = self.total,
            answered = self.answered,
            n = self.n,
            seed = self.seed.to_string()
        )
    }
}

pub fn to_json(quiz: &Quiz, search: &Search) -> String {
    let answer = |AnsweredQuestion { question, given }: &AnsweredQuestion| SavedAnswer {
        question: question.kind.into_str().to_owned(),
        step: question.asked_at_step(),
        answer: given.map(format_answer),
    };
    let saved = SavedQuiz {
        nqueens_quiz: FORMAT_VERSION,
        n: search.n,
        algorithm: search.algorithm.name().to_owned(),
        order: search.order.into_str().to_owned(),
        block: search.puzzle.blocked.iter().copied().map(format_square).collect(),
        queen: search.puzzle.fixed.iter().copied().map(format_square).collect(),
        seed: quiz.seed,
        answers: quiz.answered.iter().map(answer).collect(),
    };
    serde_json::to_string_pretty(&saved).expect("a saved quiz is plain data") + "\n"
}

/// Returns true if the text looks like a saved quiz, whether or not it is valid.
pub fn is_saved_quiz(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.to_lowercase().contains(FORMAT_KEY)
}

/// Regenerates the questions from the saved seed, and grades the saved answers.
pub fn grade(text: &str) -> Result<QuizScore, Message> {
    let saved = parse(text)?;
    let mut quiz = Quiz::new(saved.seed);
    let mut run = Run::new(&restore_search(&saved)?);
    let mut answers = saved.answers.iter();
    while let Some(question) = quiz.next_question(&run) {
        let mut given = None;
        if let Some(saved_answer) = answers.next() {
            if saved_answer.question != question.kind.into_str()
                || saved_answer.step != question.asked_at_step()
            {
                return Err(msg!("quiz.other-questions"));
            }
            if let Some(text) = &saved_answer.answer {
                given = question
                    .answers
                    .iter()
                    .copied()
                    .find(|&correct| format_answer(correct) == *text);
            }
        }
        run = question.run_at_answer().clone();
        quiz.answered.push(AnsweredQuestion { question, given });
    }
    if answers.next().is_some() {
        return Err(msg!("quiz.other-questions"));
    }
    let answered = saved.answers.len();
    let of = quiz.answered.len();
    Ok(QuizScore {
        n: saved.n,
        seed: saved.seed,
        right: quiz.correct_answer_count(),
        answered,
        total: of,
    })
}

fn parse(text: &str) -> Result<SavedQuiz, Message> {
    let damaged = |error: serde_json::Error| msg!("quiz.damaged", cause = error.to_string());
    let value: serde_json::Value = serde_json::from_str(&text.to_lowercase()).map_err(damaged)?;
    match value[FORMAT_KEY].as_u64() {
        Some(other) if other != FORMAT_VERSION => {
            Err(msg!("quiz.other-format", format = other, known = FORMAT_VERSION))
        }
        _ => serde_json::from_value(value).map_err(damaged),
    }
}

fn restore_search(saved: &SavedQuiz) -> Result<Search, Message> {
    let bad_value = |key| msg!("quiz.bad-value", key = key);
    let algorithm = CourseDefaults::algorithms()
        .into_iter()
        .find(|algorithm| algorithm.name() == saved.algorithm);
    let order = FillOrder::VARIANTS.iter().copied().find(|order| order.into_str() == saved.order);
    let n = saved.n;
    if !(1..=MAX_N).contains(&n) {
        return Err(bad_value("n"));
    }
    let mut search = Search::new(n, algorithm.ok_or_else(|| bad_value("algorithm"))?);
    search.order = order.ok_or_else(|| bad_value("order"))?;
    let names = BoardNotation::new(&search, 0);
    let parse_squares = |texts: &[String]| {
        texts.iter().map(|text| names.parse_square(text, n)).collect::<Result<_, _>>()
    };
    search.puzzle.blocked = parse_squares(&saved.block)?;
    search.puzzle.fixed = parse_squares(&saved.queen)?;
    search.validate().map_err(|error| names.describe_search_error(&search, error))?;
    Ok(search)
}

fn format_square(square: Square) -> String {
    format!("{},{}", square.row, square.col)
}

fn format_answer(answer: Answer) -> String {
    match answer {
        Answer::Square(square) => format_square(square),
        Answer::Element(cell) => format!("{}[{}]", cell.array, cell.index),
        Answer::Number(number) => number.to_string(),
        Answer::Line(anchor) => anchor.to_owned(),
    }
}
