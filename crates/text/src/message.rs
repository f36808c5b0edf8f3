//! A message is a catalog key with its values. It is translated only when it is shown.
//!
//! In a catalog text, `{name}` is replaced by a value, and `{name?one|many}` chooses the singular
//! or the plural word for that value. Backticks enclose code.

use super::{Lang, to_printable};
use nqueens_engine::BoardLine;
use nqueens_engine::describe::InlineIdentifier;

/// The screen never breaks a line at this space. Plain-text output replaces it with an ordinary
/// space.
pub const NO_BREAK_SPACE: char = '\u{a0}';

/// `msg!("word.plain", text = "hello")` builds a [`Message`].
#[macro_export]
macro_rules! msg {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($key)$(.with(stringify!($name), $value))*
    };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: String,
    values: Vec<(InlineIdentifier, PlaceholderValue)>,
}

/// A value that fills a placeholder in a message.
#[derive(Clone, Debug, PartialEq)]
pub enum PlaceholderValue {
    Text(String),
    /// A phrase that is shown with the colour and the symbol of a row, a column or a diagonal.
    OnBoardLine(BoardLine, Box<PlaceholderValue>),
    Nested(Message),
    /// A list that is written as "a, b and c".
    List(Vec<PlaceholderValue>),
}

/// A piece of translated text, with the kind of board line that it refers to, if any.
#[derive(Clone, Debug, PartialEq)]
pub struct MessageFragment {
    pub text: String,
    pub line: Option<BoardLine>,
    /// Whether the catalog puts this text between backticks. The backticks are not part of `text`.
    pub is_code: bool,
}

impl Message {
    pub fn new(key: impl Into<String>) -> Message {
        Message { key: key.into(), values: Vec::new() }
    }

    pub fn with(
        mut self,
        name: impl Into<InlineIdentifier>,
        value: impl Into<PlaceholderValue>,
    ) -> Message {
        self.values.push((name.into(), value.into()));
        self
    }

    /// Translates the message into plain text, with backticks around code.
    pub fn text(&self, lang: Lang) -> String {
        let mut text = String::new();
        for run in self.fragments(lang).chunk_by(|a, b| a.is_code == b.is_code) {
            let backtick = if run[0].is_code { "`" } else { "" };
            text += backtick;
            text.extend(run.iter().map(|fragment| fragment.text.as_str()));
            text += backtick;
        }
        text.replace(NO_BREAK_SPACE, " ")
    }

    pub fn text_without_backticks(&self, lang: Lang) -> String {
        let text: String = self.fragments(lang).into_iter().map(|fragment| fragment.text).collect();
        text.replace(NO_BREAK_SPACE, " ")
    }

    /// Translates the message and returns its text in fragments. If the catalog text begins with
    /// `^`, the first letter is capitalized, unless it is code.
    pub fn fragments(&self, lang: Lang) -> Vec<MessageFragment> {
        let template = lang.get(&self.key);
        let mut out = Vec::new();
        for (part, is_code) in split_at_backticks(template.trim_start_matches('^')) {
            let start = out.len();
            self.fill_placeholders(part, lang, &mut out);
            for fragment in &mut out[start..] {
                fragment.is_code |= is_code;
            }
        }
        out.retain(|fragment| !fragment.text.is_empty());
        if template.starts_with('^')
            && let Some(first) = out.first_mut()
            && !first.is_code
            && let Some(initial) = first.text.get_mut(..1)
        {
            initial.make_ascii_uppercase();
        }
        out
    }

    fn fill_placeholders(&self, template: &str, lang: Lang, out: &mut Vec<MessageFragment>) {
        let mut rest = template;
        while let Some((before, after_brace)) = rest.split_once('{')
            && let Some((placeholder, after)) = after_brace.split_once('}')
        {
            out.push(plain_fragment(before));
            self.fill_placeholder(placeholder, lang, out);
            rest = after;
        }
        out.push(plain_fragment(rest));
    }

    fn fill_placeholder(&self, placeholder: &str, lang: Lang, out: &mut Vec<MessageFragment>) {
        let (name, forms) = placeholder.split_once('?').unwrap_or((placeholder, ""));
        let value = self.values.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
        debug_assert!(value.is_some(), "{} was given no {name}", self.key);
        let Some(value) = value else { return };
        match forms.split_once('|') {
            Some((singular, plural)) => {
                out.push(plain_fragment(if value.is_singular() { singular } else { plural }))
            }
            None => value.append_fragments(lang, out),
        }
    }
}

impl PlaceholderValue {
    pub fn on_board_line(line: BoardLine, value: impl Into<PlaceholderValue>) -> PlaceholderValue {
        PlaceholderValue::OnBoardLine(line, Box::new(value.into()))
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<PlaceholderValue>>) -> PlaceholderValue {
        PlaceholderValue::List(items.into_iter().map(Into::into).collect())
    }

    fn is_singular(&self) -> bool {
        match self {
            PlaceholderValue::Text(text) => text == "1",
            PlaceholderValue::List(items) => items.len() == 1,
            PlaceholderValue::OnBoardLine(..) | PlaceholderValue::Nested(_) => true,
        }
    }

    fn append_fragments(&self, lang: Lang, out: &mut Vec<MessageFragment>) {
        match self {
            PlaceholderValue::Text(text) => out.push(plain_fragment(&to_printable(text))),
            PlaceholderValue::Nested(message) => out.extend(message.fragments(lang)),
            PlaceholderValue::OnBoardLine(line, value) => {
                let mut inner = Vec::new();
                value.append_fragments(lang, &mut inner);
                let is_code = inner.iter().all(|fragment| fragment.is_code);
                let text = inner.into_iter().map(|fragment| fragment.text).collect();
                out.push(MessageFragment { text, line: Some(*line), is_code });
            }
            PlaceholderValue::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        let is_last = index + 1 == items.len();
                        out.push(plain_fragment(if is_last { lang.get("word.and") } else { ", " }));
                    }
                    item.append_fragments(lang, out);
                }
            }
        }
    }
}

/// Splits a text into parts, and says of each part whether it stood between a pair of backticks. A
/// backtick that has no partner stays in the text.
pub fn split_at_backticks(text: &str) -> Vec<(&str, bool)> {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some((before, after_backtick)) = rest.split_once('`')
        && let Some((code, after)) = after_backtick.split_once('`')
    {
        parts.extend([(before, false), (code, true)]);
        rest = after;
    }
    parts.push((rest, false));
    parts
}

/// Adds a line number, counted from 1, to an error message about a file.
pub fn error_at_line(line: usize, error: Message) -> Message {
    msg!("error.at-line", line = line, what = error)
}

fn plain_fragment(text: &str) -> MessageFragment {
    MessageFragment { text: text.to_owned(), line: None, is_code: false }
}

/// Formats a number with thousands separators, so that 17868 becomes `17,868`.
pub fn format_with_commas(number: impl Into<u128>) -> String {
    let mut text = number.into().to_string();
    for position in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(position, ',');
    }
    text
}

/// Formats a count in at most four columns, such as 568, 2.0k, 17k or 171M.
pub fn format_compact(count: u64) -> String {
    const UNITS: [&str; 7] = ["", "k", "M", "G", "T", "P", "E"];
    let digits = count.to_string();
    let unit = UNITS[(digits.len() - 1) / 3];
    let leading_digits = (digits.len() - 1) % 3 + 1;
    if leading_digits == 1 && !unit.is_empty() {
        format!("{}.{}{unit}", &digits[..1], &digits[1..2])
    } else {
        format!("{}{unit}", &digits[..leading_digits])
    }
}

/// A `u64` is a count, so it is written with thousands separators.
impl From<u64> for PlaceholderValue {
    fn from(count: u64) -> PlaceholderValue {
        PlaceholderValue::Text(format_with_commas(count))
    }
}

/// A `usize` is a coordinate, an index or a line number, so it is written without separators.
impl From<usize> for PlaceholderValue {
    fn from(index: usize) -> PlaceholderValue {
        PlaceholderValue::Text(index.to_string())
    }
}

impl From<String> for PlaceholderValue {
    fn from(text: String) -> PlaceholderValue {
        PlaceholderValue::Text(text)
    }
}

impl From<&str> for PlaceholderValue {
    fn from(text: &str) -> PlaceholderValue {
        PlaceholderValue::Text(text.to_owned())
    }
}

impl From<Message> for PlaceholderValue {
    fn from(message: Message) -> PlaceholderValue {
        PlaceholderValue::Nested(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compact_count_takes_four_columns_at_most() {
        assert_eq!(
            [0, 999, 2_057, 17_868, 171_129_071, u64::MAX].map(format_compact),
            ["0", "999", "2.0k", "17k", "171M", "18E"]
        );
    }

    #[test]
    fn backticks_in_the_catalog_mark_code_but_backticks_in_a_value_are_text() {
        let message = msg!("lesson.missing", key = "a`b");
        assert_eq!(message.text(Lang::default()), "`a`b` is missing");
        assert_eq!(message.text_without_backticks(Lang::default()), "a`b is missing");
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        let numbers = [0u64, 999, 1_000, 17_868, 123_456, 19_178_647_470].map(format_with_commas);
        assert_eq!(numbers, ["0", "999", "1,000", "17,868", "123,456", "19,178,647,470"]);
    }
}
