//! The number of solutions that a program says it found, among its prompts, titles and timings.

use super::tokens::Token;
use crate::text::{Message, msg};

/// Words that start with these put a line's numbers down to something else.
const COSTS: [&str; 27] = [
    "time",
    "elapsed",
    "took",
    "runtime",
    "duration",
    "sec",
    "milli",
    "micro",
    "nano",
    "memory",
    "node",
    "call",
    "step",
    "test",
    "backtrack",
    "exit",
    "process",
    "unique",
    "fundamental",
    "시간",
    "소요",
    "초",
    "밀리",
    "메모리",
    "노드",
    "호출",
    "횟수",
];
const UNITS: [&str; 8] = ["s", "ms", "us", "µs", "ns", "kb", "mb", "cpu"];
const TOTALS: [&str; 12] = [
    "solutions",
    "total",
    "count",
    "ways",
    "answer",
    "result",
    "개",
    "가지",
    "총",
    "경우",
    "정답",
    "결과",
];
const PROMPTS: [&str; 4] = ["enter", "input", "입력", "?"];

fn starts_with_any(token: &Token, stems: &[&str]) -> bool {
    matches!(token, Token::Word(word) if stems.iter().any(|stem| word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))))
}

fn is_any(token: &Token, words: &[&str]) -> bool {
    matches!(token, Token::Word(word) if words.iter().any(|other| word.eq_ignore_ascii_case(other)))
}

pub fn is_about_cost(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| starts_with_any(token, &COSTS) || is_any(token, &UNITS))
}

#[derive(Clone, Copy)]
pub struct Count {
    pub line: u32,
    pub value: u64,
    /// Words beside it say what it is.
    labelled: bool,
}

pub struct Counts {
    n: usize,
    found: Vec<Count>,
}

impl Counts {
    pub fn new(n: usize) -> Counts {
        Counts { n, found: Vec::new() }
    }

    pub fn read(&mut self, line: u32, tokens: &[Token]) {
        let words: Vec<_> = tokens
            .iter()
            .copied()
            .filter(|token| {
                !is_any(token, &["=", ":", "-", ".", "(", ")"])
                    && !matches!(token, Token::Open | Token::Close)
            })
            .collect();
        let at = |index: usize| words.get(index).copied().unwrap_or(Token::Link);
        let is_size = |index: usize, value: i64| {
            let before = at(index.wrapping_sub(1));
            value == self.n as i64
                && (is_any(&before, &["n", "size", "for", "x", "×", "by"])
                    || starts_with_any(&at(index + 1), &["queen", "x", "×", "by", "퀸"]))
        };
        let is_cost = |index: usize| {
            is_about_cost(&[at(index + 1)])
                || (is_about_cost(&words[..index]) && !starts_with_any(&at(index + 1), &TOTALS))
        };
        let mut numbers = (0..words.len().min(64)).filter_map(|index| match words[index] {
            Token::Number(value @ 0.., _) if !is_size(index, value) && !is_cost(index) => {
                Some((index, value as u64))
            }
            _ => None,
        });
        let has = |stems: &[&str]| words.iter().any(|token| starts_with_any(token, stems));
        let is_prompt = has(&PROMPTS);
        // A prompt with no newline has the answer, or the echo of N, right after it.
        let follows_prompt = matches!(
            tokens,
            [.., Token::Word(":" | "?" | "=" | ">" | "N" | "n"), Token::Number(..)]
        );
        if is_prompt && !follows_prompt {
            return;
        }
        let Some((index, value)) = numbers.next_back() else { return };
        let labelled =
            !is_prompt && (has(&TOTALS) || starts_with_any(&at(index + 1), &["solution"]));
        // `8-Queens: 92`
        let follows_size = follows_prompt
            && (0..index)
                .any(|at| matches!(words[at], Token::Number(value, _) if is_size(at, value)));
        if labelled
            || follows_size
            || is_prompt
            || matches!(tokens, [Token::Number(..)])
            || matches!(words[..], [Token::Word("n" | "N"), _])
        {
            self.found.push(Count { line, value, labelled });
        }
    }

    /// The one count, leaving out an echo of N and the numbers of a numbered list.
    pub fn finish(mut self, first_board: Option<u32>) -> Result<Option<Count>, Message> {
        let is_echo = |count: &Count| {
            !count.labelled
                && count.value == self.n as u64
                && first_board.is_none_or(|line| count.line <= line)
        };
        if self.found.first().is_some_and(is_echo)
            && (first_board.is_some() || self.found.len() > 1)
        {
            self.found.remove(0);
        }
        if self.found.iter().any(|count| count.labelled) {
            self.found.retain(|count| count.labelled);
        }
        let numbering =
            self.found.iter().zip(1..).take_while(|(count, number)| count.value == *number).count();
        if numbering > 1 && first_board.is_some() {
            self.found.drain(..numbering);
        }
        match self.found.iter().find(|count| count.value != self.found[0].value) {
            Some(other) => {
                let first = self.found[0];
                Err(msg!(
                    "check.which-count",
                    first = first.value,
                    line = first.line as usize,
                    second = other.value,
                    other = other.line as usize
                ))
            }
            None => Ok(self.found.last().copied()),
        }
    }
}
