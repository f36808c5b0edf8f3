//! Takes typed values out of a TOML table, in any letter case, and knows the line of each.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Translations;
use nqueens_text::{Lang, Message, error_at_line, excerpt, msg, to_printable};

fn line_of(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn parse(source: &str) -> Result<Spanned<DeTable<'_>>, Message> {
    DeTable::parse(source).map_err(|error| {
        let line = line_of(source, error.span().map_or(0, |span| span.start));
        error_at_line(
            line,
            msg!("lesson.not-toml", cause = error.message().chars().take(120).collect::<String>()),
        )
    })
}

struct Entry<'a> {
    key: String,
    offset: usize,
    value: &'a DeValue<'a>,
}

pub struct Fields<'a> {
    source: &'a str,
    offset: usize,
    entries: Vec<Entry<'a>>,
    /// The keys that have been asked for. Any other is a mistake.
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn top(source: &'a str, document: &'a Spanned<DeTable<'a>>) -> Result<Fields<'a>, Message> {
        Fields::new(source, 0, document.get_ref())
    }

    fn new(source: &'a str, offset: usize, table: &'a DeTable<'a>) -> Result<Fields<'a>, Message> {
        let entry = |(key, value): (&Spanned<std::borrow::Cow<str>>, &'a Spanned<DeValue>)| Entry {
            key: key.get_ref().to_lowercase().replace('-', "_"),
            offset: key.span().start,
            value: value.get_ref(),
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by(|a, b| (&a.key, a.offset).cmp(&(&b.key, b.offset)));
        match entries.windows(2).find(|pair| pair[0].key == pair[1].key) {
            Some(pair) => Err(error_at_line(
                line_of(source, pair[1].offset),
                msg!("lesson.twice", key = excerpt(&pair[1].key)),
            )),
            None => Ok(Fields { source, offset, entries, known: Vec::new() }),
        }
    }

    /// An error at the line of `key`, or at the table's if the key is not there.
    pub fn error_at(&self, key: &str, what: Message) -> Message {
        let offset = self
            .entries
            .iter()
            .find(|entry| entry.key == key)
            .map_or(self.offset, |entry| entry.offset);
        error_at_line(line_of(self.source, offset), what)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    fn get(&mut self, key: &'static str) -> Option<&'a DeValue<'a>> {
        self.known.push(key);
        self.entries.iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    fn wants(&self, key: &str, kind: Message) -> Message {
        self.error_at(key, msg!("lesson.wants", key = key, kind = kind))
    }

    pub fn number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, Message> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let number = value
            .as_integer()
            .and_then(|integer| u64::from_str_radix(integer.as_str(), integer.radix()).ok());
        let number = number.or_else(|| value.as_str()?.trim().parse().ok());
        let kind = msg!(
            if *range.end() == u64::MAX { "lesson.number-from" } else { "lesson.number" },
            first = *range.start(),
            last = *range.end()
        );
        number
            .filter(|number| range.contains(number))
            .map(Some)
            .ok_or_else(|| self.wants(key, kind))
    }

    /// False if it is not there.
    pub fn flag(&mut self, key: &'static str) -> Result<bool, Message> {
        let Some(value) = self.get(key) else { return Ok(false) };
        let flag = value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok());
        flag.ok_or_else(|| self.wants(key, msg!("lesson.one-of", names = "true, false")))
    }

    /// A string, or a list of them.
    pub fn strings(&mut self, key: &'static str) -> Result<Vec<&'a str>, Message> {
        let strings = match self.get(key) {
            None => Some(Vec::new()),
            Some(DeValue::Array(items)) => {
                items.iter().map(|item| item.get_ref().as_str()).collect()
            }
            Some(value) => value.as_str().map(|text| vec![text]),
        };
        strings.ok_or_else(|| self.wants(key, msg!("lesson.string")))
    }

    pub fn choices<T: Copy>(
        &mut self,
        key: &'static str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<Vec<T>, Message> {
        let find = |given: &str| {
            all.iter().copied().find(|&item| name(item).eq_ignore_ascii_case(given.trim()))
        };
        let chosen: Option<_> = self.strings(key)?.into_iter().map(find).collect();
        chosen.ok_or_else(|| {
            self.wants(
                key,
                msg!(
                    "lesson.one-of",
                    names = all.iter().map(|&item| name(item)).collect::<Vec<_>>().join(", ")
                ),
            )
        })
    }

    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<Option<T>, Message> {
        match self.choices(key, all, name)?[..] {
            [] => Ok(None),
            [one] => Ok(Some(one)),
            _ => Err(self.wants(key, msg!("lesson.string"))),
        }
    }

    pub fn text(&mut self, key: &'static str) -> Result<Translations, Message> {
        self.optional_text(key)?
            .ok_or_else(|| self.error_at(key, msg!("lesson.missing", key = key)))
    }

    /// A string or a list of lines, or a table with one of those for each language.
    pub fn optional_text(&mut self, key: &'static str) -> Result<Option<Translations>, Message> {
        let mut versions = Vec::new();
        match self.get(key) {
            Some(DeValue::String(text)) => versions.push((Lang::default(), tidy(text))),
            Some(DeValue::Array(_)) => {
                self.known.pop();
                versions.push((Lang::default(), tidy(&self.strings(key)?.join("\n"))));
            }
            Some(DeValue::Table(table)) => {
                let mut languages = Fields::new(self.source, self.offset, table)?;
                for lang in Lang::all() {
                    let strings = languages.strings(lang.code())?;
                    if !strings.is_empty() {
                        versions.push((lang, tidy(&strings.join("\n"))));
                    }
                }
                languages.finish()?;
            }
            Some(_) => return Err(self.wants(key, msg!("lesson.string"))),
            None => {}
        }
        Ok((!versions.is_empty()).then_some(Translations(versions)))
    }

    pub fn tables(&mut self, key: &'static str) -> Result<Vec<Fields<'a>>, Message> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        let wrong = || self.wants(key, msg!("lesson.tables", key = key));
        let fields = |item: &'a Spanned<DeValue>| {
            Fields::new(
                self.source,
                item.span().start,
                item.get_ref().as_table().ok_or_else(wrong)?,
            )
        };
        value.as_array().ok_or_else(wrong)?.iter().map(fields).collect()
    }

    /// Refuses the first key that nothing has asked for.
    pub fn finish(&self) -> Result<(), Message> {
        match self
            .entries
            .iter()
            .filter(|entry| !self.known.contains(&&*entry.key))
            .min_by_key(|entry| entry.offset)
        {
            Some(entry) => Err(self.error_at(
                &entry.key,
                msg!(
                    "lesson.unknown-key",
                    key = excerpt(&entry.key),
                    known = self.known.join(", ")
                ),
            )),
            None => Ok(()),
        }
    }
}

/// Without the margin that all its lines share, and without blank lines at either end.
fn tidy(text: &str) -> String {
    let spaced = |line: &str| {
        let (margin, rest) = line.split_at(line.len() - line.trim_start().len());
        (margin.replace('\t', "    ") + &to_printable(rest))
            .trim_end()
            .replace(|c: char| c.is_control(), " ")
    };
    let lines: Vec<String> = text.lines().map(spaced).collect();
    let indent = |line: &String| line.len() - line.trim_start_matches(' ').len();
    let margin = lines.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<&str> =
        lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}
