//! Rules for the source that the compiler cannot check.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// A module's path from the crate root, such as `["engine", "run"]`.
type Module = Vec<String>;

/// The source of each module, without its tests.
fn modules() -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    let mut folders = vec![(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Module::new())];
    while let Some((folder, parent)) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let module = match name.as_str() {
                "tests" | "main" => continue,
                "mod" | "lib" => parent.clone(),
                _ => [parent.clone(), vec![name]].concat(),
            };
            if path.is_dir() {
                folders.push((path, module));
            } else {
                let source = fs::read_to_string(path).unwrap();
                found.insert(module, source.split("mod tests {").next().unwrap().to_owned());
            }
        }
    }
    found
}

/// Keys that are put together at run time are checked by an assertion in `Lang::get`.
#[test]
fn every_catalog_key_in_the_source_is_in_the_catalog() {
    let catalog: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(include_str!("../assets/locales/en.toml")).unwrap();
    let key = Regex::new(r#""([a-z-]+)\.([a-z][a-z0-9-]*)""#).unwrap();
    let mut seen = 0;
    for source in modules().values() {
        for found in key.captures_iter(source) {
            let is_known = catalog.get(&found[1]).is_some_and(|keys| keys.contains_key(&found[2]));
            assert!(is_known, "the catalog has no {}", &found[0]);
            seen += 1;
        }
    }
    assert!(seen > 200, "only {seen} keys were found");
}
