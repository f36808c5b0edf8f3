//! A catalog key with its values. It takes on a language only when it is shown.
//!
//! In a catalog, `{name}` stands for a value, and `{name?one|many}` picks a word by it.

use super::{Lang, printable};
use nqueens_engine::BoardLine;
use nqueens_engine::describe::Name;

/// A space at which the screen does not break a line. It is never written out as such.
pub const NO_BREAK: char = '\u{a0}';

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
    values: Vec<(Name, Phrase)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phrase {
    Text(String),
    /// Shown with the colour and the mark of a kind of line.
    OnLine(BoardLine, Box<Phrase>),
    Nested(Message),
    /// "a, b and c".
    List(Vec<Phrase>),
}

/// A stretch of text, and the kind of line that it speaks of.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    pub text: String,
    pub line: Option<BoardLine>,
}

impl Message {
    pub fn new(key: impl Into<String>) -> Message {
        Message { key: key.into(), values: Vec::new() }
    }

    pub fn with(mut self, name: impl Into<Name>, value: impl Into<Phrase>) -> Message {
        self.values.push((name.into(), value.into()));
        self
    }

    pub fn text(&self, lang: Lang) -> String {
        self.fragments(lang)
            .into_iter()
            .map(|fragment| fragment.text)
            .collect::<String>()
            .replace(NO_BREAK, " ")
    }

    /// The text in pieces. A message that opens with `^` starts with a capital letter.
    pub fn fragments(&self, lang: Lang) -> Vec<Fragment> {
        let template = lang.get(&self.key);
        let mut rest = template.trim_start_matches('^');
        let mut out = Vec::new();
        while let Some((before, (placeholder, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            if !before.is_empty() {
                out.push(plain(before));
            }
            self.fill(placeholder, lang, &mut out);
            rest = after;
        }
        out.push(plain(rest));
        if template.starts_with('^')
            && let Some(initial) = out[0].text.get_mut(..1)
        {
            initial.make_ascii_uppercase();
        }
        out
    }

    fn fill(&self, placeholder: &str, lang: Lang, out: &mut Vec<Fragment>) {
        let (name, forms) = placeholder.split_once('?').unwrap_or((placeholder, ""));
        let value = self.values.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
        debug_assert!(value.is_some(), "{} was given no {name}", self.key);
        match (value, forms.split_once('|')) {
            (Some(value), Some((one, many))) => {
                out.push(plain(if value.is_one() { one } else { many }))
            }
            (Some(value), None) => value.write(lang, out),
            (None, _) => {}
        }
    }
}

impl Phrase {
    pub fn on_line(line: BoardLine, value: impl Into<Phrase>) -> Phrase {
        Phrase::OnLine(line, Box::new(value.into()))
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Phrase>>) -> Phrase {
        Phrase::List(items.into_iter().map(Into::into).collect())
    }

    fn is_one(&self) -> bool {
        match self {
            Phrase::Text(text) => text == "1",
            Phrase::List(items) => items.len() == 1,
            Phrase::OnLine(..) | Phrase::Nested(_) => true,
        }
    }

    fn write(&self, lang: Lang, out: &mut Vec<Fragment>) {
        match self {
            Phrase::Text(text) => out.push(plain(&printable(text))),
            Phrase::Nested(message) => out.extend(message.fragments(lang)),
            Phrase::OnLine(line, value) => {
                let mut inner = Vec::new();
                value.write(lang, &mut inner);
                let text = inner.into_iter().map(|fragment| fragment.text).collect();
                out.push(Fragment { text, line: Some(*line) });
            }
            Phrase::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push(plain(if index + 1 == items.len() {
                            lang.get("word.and")
                        } else {
                            ", "
                        }));
                    }
                    item.write(lang, out);
                }
            }
        }
    }
}

/// An error in a line of a file, counted from 1.
pub fn at_line(line: usize, what: Message) -> Message {
    msg!("error.at-line", line = line, what = what)
}

fn plain(text: &str) -> Fragment {
    Fragment { text: text.to_owned(), line: None }
}

/// 17868 as `17,868`.
pub fn grouped(number: impl Into<u128>) -> String {
    let mut text = number.into().to_string();
    for at in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// A count in four columns at most: 568, 2.0k, 17k, 171M.
pub fn compact(count: u64) -> String {
    let digits = count.to_string();
    let (thousands, leading) = ((digits.len() - 1) / 3, (digits.len() - 1) % 3 + 1);
    match (["", "k", "M", "G", "T", "P", "E"][thousands], leading) {
        (unit, 1) if thousands > 0 => format!("{}.{}{unit}", &digits[..1], &digits[1..2]),
        (unit, _) => format!("{}{unit}", &digits[..leading]),
    }
}

/// Counts are `u64`, and get separators.
impl From<u64> for Phrase {
    fn from(count: u64) -> Phrase {
        Phrase::Text(grouped(count))
    }
}

/// Coordinates, indices and line numbers are `usize`, and get none.
impl From<usize> for Phrase {
    fn from(index: usize) -> Phrase {
        Phrase::Text(index.to_string())
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Phrase {
        Phrase::Text(text)
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Phrase {
        Phrase::Text(text.to_owned())
    }
}

impl From<Message> for Phrase {
    fn from(message: Message) -> Phrase {
        Phrase::Nested(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compact_count_takes_four_columns_at_most() {
        assert_eq!(
            [0, 999, 2_057, 17_868, 171_129_071, u64::MAX].map(compact),
            ["0", "999", "2.0k", "17k", "171M", "18E"]
        );
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        let numbers = [0u64, 999, 1_000, 17_868, 123_456, 19_178_647_470].map(grouped);
        assert_eq!(numbers, ["0", "999", "1,000", "17,868", "123,456", "19,178,647,470"]);
    }
}
