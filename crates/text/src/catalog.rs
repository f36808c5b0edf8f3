//! The catalogs in `assets/locales`, one for each language.

use std::collections::HashMap;
use std::sync::OnceLock;

/// Each language's code and catalog. The first is the fallback.
const CATALOGS: &[(&str, &str)] = &[
    ("en", include_str!("../assets/locales/en.toml")),
    ("ko", include_str!("../assets/locales/ko.toml")),
];

type Entries = HashMap<String, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

impl Lang {
    pub fn all() -> Vec<Lang> {
        (0..CATALOGS.len()).map(Lang).collect()
    }

    pub fn code(self) -> &'static str {
        CATALOGS[self.0].0
    }

    /// The language of a locale such as `ko_KR.UTF-8` or `ko-KR`.
    pub fn of_locale(locale: &str) -> Option<Lang> {
        let code = locale.split(['_', '-', '.', '@']).next()?;
        Lang::all().into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    fn entries(self) -> &'static Entries {
        static PARSED: [OnceLock<Entries>; CATALOGS.len()] =
            [const { OnceLock::new() }; CATALOGS.len()];
        PARSED[self.0].get_or_init(|| {
            let sections: HashMap<String, Entries> =
                toml::from_str(CATALOGS[self.0].1).expect("the embedded catalogs are tested");
            let flatten = |(section, entries): (String, Entries)| {
                entries.into_iter().map(move |(name, text)| (format!("{section}.{name}"), text))
            };
            sections.into_iter().flat_map(flatten).collect()
        })
    }

    /// The text for `section.name`, in English if it has not been translated.
    pub fn get(self, key: &str) -> &'static str {
        let text = look_up(self.entries(), key);
        debug_assert!(text.is_some(), "the catalog has no {key}");
        text.unwrap_or("?")
    }
}

/// The key of a text that an algorithm may word for itself in its `own` section.
pub fn own_or_shared(own: &str, shared: &str, name: &str) -> String {
    let key = format!("{own}.{name}");
    if Lang::default().entries().contains_key(&key) { key } else { format!("{shared}.{name}") }
}

fn look_up<'a>(translated: &'a Entries, key: &str) -> Option<&'a str> {
    translated.get(key).or_else(|| Lang::default().entries().get(key)).map(String::as_str)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each placeholder's name, and the text that follows it.
    fn placeholders(text: &str) -> impl Iterator<Item = (&str, &str)> {
        text.split('{')
            .skip(1)
            .map(|part| part.split_once('}').unwrap())
            .map(|(name, rest)| (name.split('?').next().unwrap(), rest))
    }

    #[test]
    fn every_catalog_has_the_same_keys_and_placeholders() {
        let shape = |lang: Lang| -> BTreeMap<_, BTreeSet<_>> {
            lang.entries()
                .iter()
                .map(|(key, text)| (key, placeholders(text).map(|(name, _)| name).collect()))
                .collect()
        };
        let english = shape(Lang::default());
        for other in Lang::all().into_iter().map(shape) {
            for key in english.keys().chain(other.keys()) {
                assert_eq!(english.get(key), other.get(key), "{key}");
            }
        }
    }

    #[test]
    fn a_missing_translation_falls_back_to_english() {
        let translated = Entries::from([("word.queen".to_owned(), "dame".to_owned())]);
        assert_eq!(look_up(&translated, "word.queen"), Some("dame"));
        assert_eq!(look_up(&translated, "word.rook"), Some("rook"));
    }

    /// These particles change with the sound before them, which a number or a name leaves open.
    #[test]
    fn no_korean_particle_depends_on_a_value() {
        let particles =
            ["은", "는", "이", "가", "을", "를", "과", "와", "로", "으로", "라", "였", "예"];
        for (key, text) in Lang::of_locale("ko").unwrap().entries() {
            for (_, rest) in placeholders(text) {
                let rest = rest.trim_start_matches(['`', ')']);
                let depends = particles.iter().any(|particle| rest.starts_with(particle))
                    && !rest.starts_with("가지");
                assert!(!depends, "{key}: {text}");
            }
        }
    }

    #[test]
    fn locales_are_known_by_their_language() {
        let codes = ["ko_KR.UTF-8", "ko-KR", "KO", "en_GB", "kok_IN", "C"]
            .map(|locale| Lang::of_locale(locale).map(Lang::code));
        assert_eq!(codes, [Some("ko"), Some("ko"), Some("ko"), Some("en"), None, None]);
    }
}
