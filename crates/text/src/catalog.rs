//! Loads the message catalogs in `assets/locales`. Each language has one catalog.

use std::collections::HashMap;
use std::sync::OnceLock;

/// The language code and the catalog of each language. The first language is the fallback.
const CATALOGS: &[(&str, &str)] = &[
    ("en", include_str!("../assets/locales/en.toml")),
    ("ko", include_str!("../assets/locales/ko.toml")),
];

type TextsByKey = HashMap<String, String>;

/// A language of the user interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

impl Lang {
    pub fn all() -> Vec<Lang> {
        (0..CATALOGS.len()).map(Lang).collect()
    }

    pub fn code(self) -> &'static str {
        CATALOGS[self.0].0
    }

    /// Returns the language of a locale such as `ko_KR.UTF-8` or `ko-KR`, if it has a catalog.
    pub fn from_locale(locale: &str) -> Option<Lang> {
        let code = locale.split(['_', '-', '.', '@']).next()?;
        Lang::all().into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    fn entries(self) -> &'static TextsByKey {
        static PARSED: [OnceLock<TextsByKey>; CATALOGS.len()] =
            [const { OnceLock::new() }; CATALOGS.len()];
        PARSED[self.0].get_or_init(|| {
            let sections: HashMap<String, TextsByKey> =
                toml::from_str(CATALOGS[self.0].1).expect("the embedded catalogs are tested");
            let flatten = |(section, entries): (String, TextsByKey)| {
                entries.into_iter().map(move |(name, text)| (format!("{section}.{name}"), text))
            };
            let mut texts = sections.into_iter().flat_map(flatten).collect();
            if cfg!(target_family = "wasm") {
                use_browser_texts(&mut texts);
            }
            texts
        })
    }

    /// Returns the text for a key of the form `section.name`, in English if it has not been
    /// translated.
    pub fn get(self, key: &str) -> &'static str {
        let text = look_up(self.entries(), key);
        debug_assert!(text.is_some(), "the catalog has no {key}");
        text.unwrap_or("?")
    }
}

/// Replaces each text that has another version in the `browser` section.
fn use_browser_texts(texts: &mut TextsByKey) {
    let replacement = |(key, text): (&String, &String)| {
        Some((key.strip_prefix("browser.")?.to_owned(), text.clone()))
    };
    let replacements: Vec<_> = texts.iter().filter_map(replacement).collect();
    texts.extend(replacements);
}

/// Returns the key of the text `name` in an algorithm's `own` section, or in the `shared` section
/// if the algorithm does not override that text.
pub fn own_or_shared_key(own: &str, shared: &str, name: &str) -> String {
    let key = format!("{own}.{name}");
    if Lang::default().entries().contains_key(&key) { key } else { format!("{shared}.{name}") }
}

fn look_up<'a>(translated: &'a TextsByKey, key: &str) -> Option<&'a str> {
    translated.get(key).or_else(|| Lang::default().entries().get(key)).map(String::as_str)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Returns the name of each placeholder, with the text that follows the placeholder.
    fn placeholders(text: &str) -> impl Iterator<Item = (&str, &str)> {
        text.split('{')
            .skip(1)
            .map(|part| part.split_once('}').unwrap())
            .map(|(name, rest)| (name.split('?').next().unwrap(), rest))
    }

    #[test]
    fn every_catalog_has_the_same_keys_and_placeholders() {
        let placeholders_by_key = |lang: Lang| -> BTreeMap<_, BTreeSet<_>> {
            lang.entries()
                .iter()
                .map(|(key, text)| (key, placeholders(text).map(|(name, _)| name).collect()))
                .collect()
        };
        let english = placeholders_by_key(Lang::default());
        for other in Lang::all().into_iter().map(placeholders_by_key) {
            for key in english.keys().chain(other.keys()) {
                assert_eq!(english.get(key), other.get(key), "{key}");
            }
        }
    }

    #[test]
    fn a_browser_text_replaces_an_existing_text_and_needs_no_other_values() {
        let usual = Lang::default().entries();
        let mut in_browser = usual.clone();
        use_browser_texts(&mut in_browser);
        for (key, text) in &in_browser {
            let known: Vec<_> = placeholders(&usual[key]).map(|(name, _)| name).collect();
            assert!(placeholders(text).all(|(name, _)| known.contains(&name)), "{key}");
        }
    }

    #[test]
    fn no_text_in_a_browser_names_a_key() {
        // Only the command line, or the search for a fix, shows these texts.
        let not_in_browser =
            ["report.next-watch", "feedback.watch-x", "fix.then-f", "fix.trying-esc"];
        for lang in Lang::all() {
            let mut texts = lang.entries().clone();
            use_browser_texts(&mut texts);
            texts.retain(|key, _| !not_in_browser.contains(&key.as_str()) && key != "web.screen");
            for (key, text) in texts {
                let names = ["Press ", "Enter ", "Esc ", "PgDn", " 키를 누르", " 키로 "];
                assert!(!names.iter().any(|name| text.contains(name)), "{key}: {text}");
            }
        }
    }

    #[test]
    fn a_missing_translation_falls_back_to_english() {
        let translated = TextsByKey::from([("word.queen".to_owned(), "dame".to_owned())]);
        assert_eq!(look_up(&translated, "word.queen"), Some("dame"));
        assert_eq!(look_up(&translated, "word.rook"), Some("rook"));
    }

    /// The form of these Korean particles depends on the preceding sound. That sound is known only
    /// for values that always end in a consonant, such as a square or a piece.
    #[test]
    fn no_korean_particle_depends_on_a_value() {
        let ends_in_consonant = ["square", "level", "j-level", "unit", "choice", "lines", "piece"];
        let after_consonant = ["은", "이", "을", "과"];
        let others = ["는", "가", "를", "와", "로", "으로", "라", "였", "예"];
        for (key, text) in Lang::from_locale("ko").unwrap().entries() {
            for (name, rest) in placeholders(text) {
                // After a parenthesis, the particle agrees with the word before the parenthesis.
                let rest = rest.trim_start_matches('`');
                let starts_with_any =
                    |particles: &[&str]| particles.iter().any(|start| rest.starts_with(start));
                let is_allowed = ends_in_consonant.contains(&name);
                assert!(is_allowed || !starts_with_any(&after_consonant), "{key}: {text}");
                assert!(rest.starts_with("가지") || !starts_with_any(&others), "{key}: {text}");
            }
        }
    }

    #[test]
    fn every_backtick_has_a_partner() {
        for (key, text) in Lang::all().into_iter().flat_map(Lang::entries) {
            assert_eq!(text.matches('`').count() % 2, 0, "{key}: {text}");
        }
    }

    #[test]
    fn a_locale_is_matched_by_its_language_code() {
        let codes = ["ko_KR.UTF-8", "ko-KR", "KO", "en_GB", "kok_IN", "C"]
            .map(|locale| Lang::from_locale(locale).map(Lang::code));
        assert_eq!(codes, [Some("ko"), Some("ko"), Some("ko"), Some("en"), None, None]);
    }
}
