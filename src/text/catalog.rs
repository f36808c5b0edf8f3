//! The catalogs in `assets/locales`, one for each language.

use std::collections::HashMap;
use std::sync::OnceLock;

/// Each language's code and catalog. The first is the fallback.
const CATALOGS: &[(&str, &str)] = &[("en", include_str!("../../assets/locales/en.toml"))];

type Entries = HashMap<String, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

impl Lang {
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

    /// The text for `section.name`.
    pub fn get(self, key: &str) -> &'static str {
        let text = self.entries().get(key);
        debug_assert!(text.is_some(), "the catalog has no {key}");
        text.map_or("?", String::as_str)
    }
}
