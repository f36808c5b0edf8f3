//! A teacher's own multiple-choice question. The page's text asks it.

use std::ops::RangeInclusive;

use super::Translations;
use super::fields::Fields;
use nqueens_text::{Lang, Message, msg};

const OPTIONS: RangeInclusive<usize> = 2..=6;

#[derive(Clone, Debug, PartialEq)]
pub struct MultipleChoice {
    /// One to a line.
    pub options: Translations,
    /// From 0.
    pub answer: usize,
    pub why: Option<Translations>,
}

impl MultipleChoice {
    pub(super) fn read(fields: &mut Fields) -> Result<Option<MultipleChoice>, Message> {
        let options = fields.optional_text("choices")?;
        let count = options.as_ref().map_or(0, |it| it.get(Lang::default()).lines().count());
        let is_even =
            |it: &Translations| it.0.iter().all(|(_, text)| text.lines().count() == count);
        if options.as_ref().is_some_and(|it| !is_even(it) || !OPTIONS.contains(&count)) {
            let what = msg!("lesson.choice-count", least = *OPTIONS.start(), most = *OPTIONS.end());
            return Err(fields.error_at("choices", what));
        }
        let answer =
            fields.number("answer", 1..=if count > 0 { count as u64 } else { u64::MAX })?;
        let why = fields.optional_text("why")?;
        let missing = |at, key| Err(fields.error_at(at, msg!("lesson.missing", key = key)));
        match (options, answer) {
            (Some(options), Some(answer)) => {
                Ok(Some(MultipleChoice { options, answer: answer as usize - 1, why }))
            }
            (Some(_), None) => missing("choices", "answer"),
            (None, None) if why.is_none() => Ok(None),
            (None, _) => missing(if why.is_some() { "why" } else { "answer" }, "choices"),
        }
    }

    pub fn count(&self) -> usize {
        self.options.get(Lang::default()).lines().count()
    }
}
