//! A line as numbers, words and brackets.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A whole number, and its digits as printed.
    Number(i64, &'a str),
    /// Letters, a decimal, or a mark that ends a list of numbers, such as `:` or `#3`.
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
}

/// Replaces what `tokens` holds, so that one allocation serves every line.
pub fn split<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) {
    tokens.clear();
    let (mut rest, mut previous, mut depth) = (line, ' ', 0usize);
    while let Some(c) = rest.chars().next() {
        let is_digit_next = rest[c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
        let (length, token) = match c {
            '0'..='9' => number(rest, depth),
            '-' if is_digit_next && !previous.is_alphanumeric() => number(rest, depth),
            '#' if is_digit_next => word(rest, 1 + digits(&rest[1..])),
            ',' if is_digit_next && previous.is_ascii_digit() => (1, Some(Token::Link)),
            '[' | '(' | '{' | '<' => (1, Some(Token::Open)),
            ']' | ')' | '}' => (1, Some(Token::Close)),
            '>' if depth > 0 && previous != '-' => (1, Some(Token::Close)),
            '-' if rest.starts_with("->") => (2, None),
            ',' | ';' | '|' | '"' | '\'' | '→' => (c.len_utf8(), None),
            c if c.is_whitespace() => (c.len_utf8(), None),
            c if c.is_alphabetic() => {
                word(rest, rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()))
            }
            c => word(rest, c.len_utf8()),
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

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn word(text: &str, length: usize) -> (usize, Option<Token<'_>>) {
    (length, Some(Token::Word(&text[..length])))
}

fn number(text: &str, depth: usize) -> (usize, Option<Token<'_>>) {
    let sign = usize::from(text.starts_with('-'));
    let mut end = sign + digits(&text[sign..]);
    // No position has three digits, so these commas separate thousands.
    while text[end..].starts_with(',') && digits(&text[end + 1..]) == 3 {
        end += 4;
    }
    match text[end..].chars().next() {
        Some('.') if digits(&text[end + 1..]) > 0 => word(text, end + 1 + digits(&text[end + 1..])),
        // The `3.` or `3)` of a numbered list.
        Some('.' | ')') if depth == 0 && is_list(&text[end + 1..]) => word(text, end + 1),
        _ => {
            let value =
                text[..end].bytes().filter(u8::is_ascii_digit).fold(0i64, |value, digit| {
                    value.saturating_mul(10).saturating_add((digit - b'0').into())
                });
            (end, Some(Token::Number(if sign == 1 { -value } else { value }, &text[..end])))
        }
    }
}

fn is_list(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_digit() || "[({".contains(c))
}
