//! A lesson's text, in the languages that it was written in.

use nqueens_text::Lang;

/// A text with its translations. There is always at least one language.
#[derive(Clone, Debug, PartialEq)]
pub struct Translations(pub(super) Vec<(Lang, String)>);

impl Translations {
    pub(super) fn blank() -> Translations {
        Translations(vec![(Lang::default(), String::new())])
    }

    /// Returns the text in `lang`, or in the first available language if that translation is
    /// missing.
    pub fn get(&self, lang: Lang) -> &str {
        let translation = self.0.iter().find(|(text_lang, _)| *text_lang == lang);
        let (_, text) = translation.unwrap_or(&self.0[0]);
        text
    }
}
