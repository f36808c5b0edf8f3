//! A multiple-choice question that a teacher wrote. The page's text is the question's prompt.

use std::ops::RangeInclusive;

use super::Translations;
use super::fields::TomlFields;
use nqueens_text::{Lang, Message, msg};

const ALLOWED_OPTION_COUNTS: RangeInclusive<usize> = 2..=6;

#[derive(Clone, Debug, PartialEq)]
pub struct MultipleChoice {
    /// The options to choose from, one per line.
    pub options: Translations,
    /// The zero-based index of the correct option.
    pub answer: usize,
    pub explanation: Option<Translations>,
}

impl MultipleChoice {
    pub(super) fn read(fields: &mut TomlFields) -> Result<Option<MultipleChoice>, Message> {
        let options = fields.read_optional_text("choices")?;
        let mut max_answer = u64::MAX;
        if let Some(options) = &options {
            let count = options.get(Lang::default()).lines().count();
            let translations_agree =
                options.0.iter().all(|(_, text)| text.lines().count() == count);
            if !translations_agree || !ALLOWED_OPTION_COUNTS.contains(&count) {
                let (least, most) = ALLOWED_OPTION_COUNTS.into_inner();
                let error = msg!("lesson.choice-count", least = least, most = most);
                return Err(fields.error_at("choices", error));
            }
            max_answer = count as u64;
        }
        let answer = fields.read_number("answer", 1..=max_answer)?;
        let why = fields.read_optional_text("why")?;
        let missing = |at, key| Err(fields.error_at(at, msg!("lesson.missing", key = key)));
        match (options, answer) {
            (Some(options), Some(answer)) => {
                Ok(Some(MultipleChoice { options, answer: answer as usize - 1, explanation: why }))
            }
            (Some(_), None) => missing("choices", "answer"),
            (None, None) if why.is_none() => Ok(None),
            (None, _) => missing(if why.is_some() { "why" } else { "answer" }, "choices"),
        }
    }

    pub fn option_count(&self) -> usize {
        self.options.get(Lang::default()).lines().count()
    }
}
