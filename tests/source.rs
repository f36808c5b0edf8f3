//! Rules for the source that the compiler cannot check.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// The modules of the crate. Each may import only from those before it.
const LAYERS: [&str; 13] = [
    "engine",
    "text",
    "classroom",
    "student",
    "app",
    "drawing",
    "ui",
    "export",
    "web",
    "runner",
    "grading",
    "terminal",
    "cli",
];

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
                // The last two stand in for `ssse3` on other processors.
                "tests" | "main" | "neon" | "wasm" => continue,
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

/// The whole path of each name that a module brings in with `use`, or else with `pub use`.
fn uses(module: &Module, source: &str, public: bool) -> Vec<Module> {
    let start = if public { r"pub(?:\(\w+\))? use" } else { "use" };
    let statement = Regex::new(&format!(r"(?m)^{start} ((?:\w+::)+)\{{?([^;}}]*)")).unwrap();
    let mut paths = Vec::new();
    for found in statement.captures_iter(source) {
        for name in found[2].split(',').filter_map(|name| name.split_whitespace().next()) {
            let mut path = module.clone();
            for part in found[1].split_terminator("::").chain(name.split("::")) {
                match part {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(part.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The file that defines what a path names, following re-exports. `None` for another crate.
fn definer(path: &Module, modules: &BTreeMap<Module, String>) -> Option<Module> {
    let length = (0..=path.len()).rfind(|&length| modules.contains_key(&path[..length]))?;
    let module = path[..length].to_vec();
    let mut exported = uses(&module, &modules[&module], true).into_iter();
    match exported.find(|other| other.last() == path.get(length)) {
        Some(other) => definer(&other, modules),
        None => Some(module),
    }
}

/// Each file, and another that it takes a name from, with `use` or with a path in its code.
fn imports() -> BTreeSet<(Module, Module)> {
    let (modules, mut imports) = (modules(), BTreeSet::new());
    let inline = Regex::new(r"(?m)^ +[^/\s].*?\b((?:super|crate)(?:::\w+)+)").unwrap();
    for (module, source) in &modules {
        let in_code = inline.captures_iter(source).map(|found| format!("use {};\n", &found[1]));
        for path in uses(module, &format!("{source}\n{}", String::from_iter(in_code)), false) {
            imports.extend(definer(&path, &modules).map(|other| (module.clone(), other)));
        }
    }
    imports.retain(|(from, to)| from != to);
    assert!(imports.len() > 300, "only {} imports were found", imports.len());
    imports
}

fn assert_none(imports: impl IntoIterator<Item = (Module, Module)>) {
    let line =
        |(from, to): (Module, Module)| format!("{} imports {}\n", from.join("/"), to.join("/"));
    let lines: String = imports.into_iter().map(line).collect();
    assert!(lines.is_empty(), "{lines}");
}

#[test]
fn imports_point_up_the_layers() {
    let layer = |module: &Module| LAYERS.iter().position(|name| *name == module[0]).unwrap();
    assert_none(imports().into_iter().filter(|(from, to)| layer(to) > layer(from)));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = left.iter().cloned().unzip();
        let before = left.len();
        left.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if left.len() == before {
            return assert_none(left);
        }
    }
}

/// Methods in another file would be a circle that no import shows.
#[test]
fn each_type_has_a_name_of_its_own_and_its_methods_in_its_own_file() {
    let definition = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let methods = Regex::new(r"(?m)^impl(?:<.*?>)? (\w+)(?:<.*>)? \{").unwrap();
    let mut homes = BTreeMap::new();
    for (module, source) in modules() {
        for found in definition.captures_iter(&source) {
            assert_eq!(homes.insert(found[1].to_owned(), module.clone()), None, "{}", &found[1]);
        }
        for found in methods.captures_iter(&source) {
            assert_eq!(homes.get(&found[1]), Some(&module), "{}", &found[1]);
        }
    }
    assert!(homes.len() > 200, "only {} types were found", homes.len());
}

/// Keys that are put together at run time are checked by an assertion in `Lang::get`.
#[test]
fn every_catalog_key_in_the_source_is_in_the_catalog() {
    let catalog: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(include_str!("../assets/locales/en.toml")).unwrap();
    let key = Regex::new(r#""([a-z-]+)\.([a-z][a-z0-9-]*)""#).unwrap();
    // These have the form of a key.
    let is_file_name = |ending: &str| {
        ["cjs", "cpp", "h", "html", "c", "java", "js", "json", "py", "rs"].contains(&ending)
    };
    let mut seen = 0;
    for source in modules().values() {
        for found in key.captures_iter(source).filter(|found| !is_file_name(&found[2])) {
            let is_known = catalog.get(&found[1]).is_some_and(|keys| keys.contains_key(&found[2]));
            assert!(is_known, "the catalog has no {}", &found[0]);
            seen += 1;
        }
    }
    assert!(seen > 200, "only {seen} keys were found");
}
