//! Splits an output line into numbers, words and brackets.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// An integer, with its digits as they were printed.
    Number(i64, &'a str),
    /// A word, a decimal fraction, or a mark that ends a list of numbers, such as `:` or `#3`.
    Word(&'a str),
    Open,
    Close,
    /// A comma with a digit on both sides, as in `2,5`.
    Link,
}

impl Token<'_> {
    pub fn number(&self) -> Option<i64> {
        if let Token::Number(value, _) = self { Some(*value) } else { None }
    }

    /// Returns true if the token is one of `words`, ignoring ASCII case.
    pub fn is_any_word(&self, words: &[&str]) -> bool {
        let Token::Word(word) = self else { return false };
        words.iter().any(|other| word.eq_ignore_ascii_case(other))
    }

    /// Returns true if the token is a word that starts with one of `prefixes`, ignoring ASCII case.
    pub fn starts_with_any(&self, prefixes: &[&str]) -> bool {
        let Token::Word(word) = self else { return false };
        prefixes.iter().any(|prefix| {
            word.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        })
    }
}

/// Splits a line into tokens. The contents of `tokens` are replaced, so that one allocation serves
/// every line.
pub fn split<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) {
    tokens.clear();
    let mut rest = line;
    let mut previous = ' ';
    let mut depth = 0usize;
    while let Some(c) = rest.chars().next() {
        let is_digit_next = rest[c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
        let (length, token) = match c {
            '0'..='9' => scan_number(rest, depth),
            '-' if is_digit_next && !previous.is_alphanumeric() => scan_number(rest, depth),
            '#' if is_digit_next => word_token(rest, 1 + count_leading_digits(&rest[1..])),
            ',' if is_digit_next && previous.is_ascii_digit() => (1, Some(Token::Link)),
            '[' | '(' | '{' | '<' => (1, Some(Token::Open)),
            ']' | ')' | '}' => (1, Some(Token::Close)),
            '>' if depth > 0 && previous != '-' => (1, Some(Token::Close)),
            '-' if rest.starts_with("->") => (2, None),
            ',' | ';' | '|' | '"' | '\'' | '→' => (c.len_utf8(), None),
            c if c.is_whitespace() => (c.len_utf8(), None),
            c if c.is_alphabetic() => {
                word_token(rest, rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()))
            }
            c => word_token(rest, c.len_utf8()),
        };
        match token {
            Some(Token::Open) => depth += 1,
            Some(Token::Close) => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.extend(token);
        previous = rest[..length].chars().next_back().unwrap_or(' ');
        rest = &rest[length..];
    }
}

fn count_leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn word_token(text: &str, length: usize) -> (usize, Option<Token<'_>>) {
    (length, Some(Token::Word(&text[..length])))
}

fn scan_number(text: &str, depth: usize) -> (usize, Option<Token<'_>>) {
    let is_negative = text.starts_with('-');
    let sign = if is_negative { 1 } else { 0 };
    let mut end = sign + count_leading_digits(&text[sign..]);
    // No row or column number has three digits, so a comma before three digits is a thousands
    // separator.
    while text[end..].starts_with(',') && count_leading_digits(&text[end + 1..]) == 3 {
        end += 4;
    }
    match text[end..].chars().next() {
        Some('.') if count_leading_digits(&text[end + 1..]) > 0 => {
            word_token(text, end + 1 + count_leading_digits(&text[end + 1..]))
        }
        // The `3.` or `3)` of a numbered list is a label, not a number.
        Some('.' | ')') if depth == 0 && starts_with_list(&text[end + 1..]) => {
            word_token(text, end + 1)
        }
        _ => {
            let value =
                text[..end].bytes().filter(u8::is_ascii_digit).fold(0i64, |value, digit| {
                    value.saturating_mul(10).saturating_add((digit - b'0').into())
                });
            (end, Some(Token::Number(if is_negative { -value } else { value }, &text[..end])))
        }
    }
}

fn starts_with_list(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_digit() || "[({".contains(c))
}
