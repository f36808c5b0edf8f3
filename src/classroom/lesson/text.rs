//! A lesson's text, in the languages that it was written in.

use nqueens_text::Lang;

/// One text in one or more languages; never in none.
#[derive(Clone, Debug, PartialEq)]
pub struct Translations(pub(super) Vec<(Lang, String)>);

impl Translations {
    pub(super) fn blank() -> Translations {
        Translations(vec![(Lang::default(), String::new())])
    }

    /// In `lang` if it was written in it, or else as it was written.
    pub fn get(&self, lang: Lang) -> &str {
        &self.0.iter().find(|(written, _)| *written == lang).unwrap_or(&self.0[0]).1
    }
}
