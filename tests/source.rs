//! These tests enforce rules about the source code that the compiler cannot check.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// Each top-level module of the visualizer may import only from the modules before it in this list.
/// Cargo already enforces the order of the crates.
const LAYERS: [&str; 8] = ["classroom", "app", "drawing", "ui", "export", "web", "terminal", "cli"];
const VISUALIZER: &str = "src";
const CRATES: [&str; 4] =
    [VISUALIZER, "crates/checker/src", "crates/engine/src", "crates/text/src"];

/// A module is identified by its path from the crate root, such as `["ui", "widgets"]`.
type Module = Vec<String>;

/// Returns the source code of each module of a crate, without its tests.
fn read_modules(root: &str) -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    let mut folders = vec![(Path::new(env!("CARGO_MANIFEST_DIR")).join(root), Module::new())];
    while let Some((folder, parent)) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let module = match name.as_str() {
                // The `neon` and `wasm` modules replace `ssse3` on other processors.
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

/// Returns the full path of each name that a module imports with `use`, or with `pub use` if
/// `public` is true.
fn parse_use_paths(module: &Module, source: &str, public: bool) -> Vec<Module> {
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

/// Returns the module that defines the item at `path`, following re-exports. Returns `None` if the
/// item belongs to another crate.
fn defining_module(path: &Module, modules: &BTreeMap<Module, String>) -> Option<Module> {
    let length = (0..=path.len()).rfind(|&length| modules.contains_key(&path[..length]))?;
    let module = path[..length].to_vec();
    let mut exported = parse_use_paths(&module, &modules[&module], true).into_iter();
    match exported.find(|other| other.last() == path.get(length)) {
        Some(other) => defining_module(&other, modules),
        None => Some(module),
    }
}

/// Returns every pair of modules in which the first refers to the second, either with `use` or with
/// a path in its code.
fn find_imports(root: &str) -> BTreeSet<(Module, Module)> {
    let modules = read_modules(root);
    let mut imports = BTreeSet::new();
    let inline = Regex::new(r"(?m)^ +[^/\s].*?\b((?:super|crate)(?:::\w+)+)").unwrap();
    for (module, source) in &modules {
        let in_code = inline.captures_iter(source).map(|found| format!("use {};\n", &found[1]));
        for path in
            parse_use_paths(module, &format!("{source}\n{}", String::from_iter(in_code)), false)
        {
            imports.extend(defining_module(&path, &modules).map(|other| (module.clone(), other)));
        }
    }
    imports.retain(|(from, to)| from != to);
    assert!(imports.len() > 10, "only {} imports were found", imports.len());
    imports
}

fn assert_no_imports(imports: impl IntoIterator<Item = (Module, Module)>) {
    let line =
        |(from, to): (Module, Module)| format!("{} imports {}\n", from.join("/"), to.join("/"));
    let lines: String = imports.into_iter().map(line).collect();
    assert!(lines.is_empty(), "{lines}");
}

#[test]
fn modules_import_only_from_earlier_layers() {
    let layer = |module: &Module| LAYERS.iter().position(|name| *name == module[0]).unwrap();
    assert_no_imports(
        find_imports(VISUALIZER).into_iter().filter(|(from, to)| layer(to) > layer(from)),
    );
}

/// Returns the imports that form cycles. It repeatedly removes each import from or to a module that
/// cannot be part of a cycle, until no more can be removed.
fn find_cycles(mut imports: BTreeSet<(Module, Module)>) -> BTreeSet<(Module, Module)> {
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if imports.len() == before {
            return imports;
        }
    }
}

#[test]
fn there_are_no_import_cycles_between_files() {
    for root in CRATES {
        assert_no_imports(find_cycles(find_imports(root)));
    }
}

/// An `impl` block in a different file from its type would create a dependency cycle that no import
/// reveals.
#[test]
fn methods_are_defined_in_the_same_file_as_their_type() {
    let methods = Regex::new(r"(?m)^impl(?:<.*?>)? (\w+)(?:<.*>)? \{").unwrap();
    let mut seen = 0;
    for (module, source) in CRATES.into_iter().flat_map(read_modules) {
        for found in methods.captures_iter(&source) {
            let definition = Regex::new(&format!(r"(?:struct|enum) {}\b", &found[1])).unwrap();
            assert!(definition.is_match(&source), "{} in {module:?}", &found[1]);
            seen += 1;
        }
    }
    assert!(seen > 100, "only {seen} types were found");
}

/// Catalog keys that are built at run time are not checked here, but by an assertion in the catalog
/// lookup.
#[test]
fn every_catalog_key_in_the_source_is_in_the_catalog() {
    let catalog: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(include_str!("../crates/text/assets/locales/en.toml")).unwrap();
    let key = Regex::new(r#""([a-z-]+)\.([a-z][a-z0-9-]*)""#).unwrap();
    // File names such as "main.py" look like catalog keys, so they are skipped.
    let is_file_name = |extension: &str| {
        ["cjs", "cpp", "h", "html", "c", "java", "js", "json", "py", "rs", "cfg", "txt"]
            .contains(&extension)
    };
    let mut seen = 0;
    for source in CRATES.into_iter().flat_map(|root| read_modules(root).into_values()) {
        for found in key.captures_iter(&source).filter(|found| !is_file_name(&found[2])) {
            let is_known = catalog.get(&found[1]).is_some_and(|keys| keys.contains_key(&found[2]));
            assert!(is_known, "the catalog has no {}", &found[0]);
            seen += 1;
        }
    }
    assert!(seen > 200, "only {seen} keys were found");
}
