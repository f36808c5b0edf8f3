//! The number of solutions that a program says it found, among its prompts, titles and timings.

use super::tokens::Token;
use nqueens_text::{Message, Phrase, msg};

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
    "backtracks",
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
/// Parts of the same words in other languages. They are too common in titles to label a count, but
/// they tell it from other numbers where there is no board.
const OTHER_TOTALS: [&str; 13] = [
    "共",
    "总",
    "總",
    "种",
    "種",
    "解",
    "通り",
    "個",
    "lösung",
    "solu",
    "решени",
    "anzahl",
    "gesamt",
];
/// More different numbers than this are no clearer than this many.
const MAX_COUNTS: usize = 16;
/// A count that is printed with more digits than this is cut short.
const MAX_DIGITS: usize = 200;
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

pub fn is_prompt(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| starts_with_any(token, &PROMPTS))
}

#[derive(Clone)]
pub struct Count {
    pub line: u32,
    /// At most 63 bits.
    pub value: u64,
    /// As it was printed, if it is too large for `value`, or is no number.
    pub digits: Option<String>,
    pub is_labelled: bool,
    /// Whether it ends a run of numbers, each one more than the last.
    continues: bool,
}

impl Count {
    fn new(line: u32, value: i64, printed: &str) -> Count {
        let digits = (value == i64::MAX).then(|| match printed.get(..MAX_DIGITS) {
            Some(start) => format!("{start}…"),
            None => printed.to_owned(),
        });
        Count { line, value: value as u64, digits, is_labelled: false, continues: false }
    }

    pub fn quoted(&self) -> Phrase {
        self.digits.clone().map_or(self.value.into(), Phrase::from)
    }
}

#[derive(Default)]
pub struct Counts {
    n: usize,
    /// Words beside these say what they are.
    labelled: Vec<Count>,
    bare: Vec<Count>,
    /// Among words that may mean a total, and among words that are not known at all.
    likely: Vec<Count>,
    possible: Vec<Count>,
}

/// Keeps only the ends of a long run of equal or rising numbers.
fn add(counts: &mut Vec<Count>, mut count: Count) {
    count.continues = counts.last().is_some_and(|last| last.value + 1 == count.value);
    if let [.., before, last] = &counts[..] {
        let is_equal = before.value == last.value && last.value == count.value;
        if is_equal || (before.continues && last.continues && count.continues) {
            counts.pop();
        }
    }
    if counts.len() < MAX_COUNTS {
        counts.push(count);
    }
}

impl Counts {
    pub fn new(n: usize) -> Counts {
        Counts { n, ..Counts::default() }
    }

    pub fn read(&mut self, line: u32, tokens: &[Token]) {
        // JavaScript prints these for a counter that was never set.
        if let [label @ .., Token::Word(word @ ("NaN" | "undefined"))] = tokens
            && label.iter().any(|token| starts_with_any(token, &TOTALS))
            && !is_about_cost(label)
        {
            let count = Count::new(line, i64::MAX, word);
            return add(&mut self.labelled, Count { is_labelled: true, ..count });
        }
        if !tokens.iter().any(|token| token.number().is_some()) {
            return;
        }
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
            Token::Number(value @ 0.., digits) if !is_size(index, value) && !is_cost(index) => {
                Some((index, Count::new(line, value, digits)))
            }
            _ => None,
        });
        let has = |stems: &[&str]| words.iter().any(|token| starts_with_any(token, stems));
        let is_prompt = is_prompt(&words);
        // A prompt with no newline has the answer, or the echo of N, right after it.
        let follows_prompt = matches!(
            tokens,
            [.., Token::Word(":" | "?" | "=" | ">" | "N" | "n"), Token::Number(..)]
        );
        let Some((index, count)) = numbers.next_back() else { return };
        if is_prompt && !follows_prompt {
            if matches!(tokens, [.., Token::Number(..)]) {
                add(&mut self.possible, count);
            }
            return;
        }
        let labelled =
            !is_prompt && (has(&TOTALS) || starts_with_any(&at(index + 1), &["solution"]));
        // `8-Queens: 92`
        let follows_size = follows_prompt
            && (0..index)
                .any(|at| matches!(words[at], Token::Number(value, _) if is_size(at, value)));
        let is_bare = matches!(tokens, [Token::Number(..)])
            || matches!(words[..], [Token::Word("n" | "N"), _]);
        if labelled {
            add(&mut self.labelled, Count { is_labelled: true, ..count });
        } else if follows_size || is_prompt || is_bare {
            add(&mut self.bare, count);
        } else {
            let is_total = |token: &Token| matches!(token, Token::Word(word) if OTHER_TOTALS.iter().any(|part| word.to_lowercase().contains(part)));
            // N itself may come last, as in "92 ways for 8".
            let is_n = |count: &Count| count.value == self.n as u64 && self.n > 1;
            let mut all = [count].into_iter().chain(numbers.rev().map(|(_, count)| count));
            let Some(count) = all.find(|count| !is_n(count)) else { return };
            let is_likely = words.iter().any(is_total);
            add(if is_likely { &mut self.likely } else { &mut self.possible }, count);
        }
    }

    /// A number among unknown words that is the `total`, if nothing reads more like a count.
    pub fn guess(&self, total: Option<u64>) -> Option<Count> {
        let is_echo = |count: &Count| count.value == self.n as u64;
        if !self.labelled.is_empty() || !self.bare.iter().all(is_echo) {
            return None;
        }
        let counts = if self.likely.is_empty() { &self.possible } else { &self.likely };
        counts.iter().find(|count| Some(count.value) == total).cloned()
    }

    /// The one count, leaving out an echo of N and the numbers of a numbered list.
    pub fn finish(mut self, first_board: Option<u32>) -> Result<Option<Count>, Message> {
        let has_likely = first_board.is_none() && self.likely.len() == 1;
        let is_echo = |count: &Count| {
            count.value == self.n as u64 && first_board.is_none_or(|line| count.line <= line)
        };
        if self.bare.first().is_some_and(is_echo)
            && (first_board.is_some() || has_likely || self.bare.len() > 1)
        {
            self.bare.remove(0);
        }
        let mut found = if self.labelled.is_empty() { self.bare } else { self.labelled };
        if found.is_empty() && has_likely {
            found = self.likely;
        }
        if let [Count { value: 1, .. }, rest @ ..] = &found[..]
            && rest.first().is_some_and(|second| second.continues)
            && first_board.is_some()
        {
            let numbering = 1 + rest.iter().take_while(|count| count.continues).count();
            found.drain(..numbering);
        }
        match found.iter().find(|count| count.value != found[0].value) {
            Some(other) => Err(msg!(
                "check.which-count",
                first = found[0].quoted(),
                line = found[0].line as usize,
                second = other.quoted(),
                other = other.line as usize
            )),
            None => Ok(found.pop()),
        }
    }
}
