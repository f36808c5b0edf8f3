//! Finds the files that a source file imports or includes.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use tree_sitter::Node;

use super::process::WORKING_FOLDER_DEPTH;
use super::source_file::{extension, read_text};
use super::syntax::{Function, ParsedSource, children, field};
use crate::analysis::program::{Language, MAX_SOURCE_BYTES, Source};

const HEADER_EXTENSIONS: [&str; 7] = ["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];
const SCRIPT_SUFFIXES: [&str; 5] = ["", ".js", ".cjs", ".json", "/index.js"];
/// The limit on imported files. It is far more than any N-Queens program needs.
const MAX_FILES: usize = 200;

/// All the files that a program imports, directly or indirectly. They are copied beside the
/// program, because the sandbox blocks the folder that they came from.
#[derive(Clone, Default)]
pub struct Imports {
    /// For each imported file, its path relative to the program's folder, and its text.
    pub files: Vec<(PathBuf, String)>,
    /// The paths that the imported files were read from.
    pub origins: Vec<PathBuf>,
    /// The imported files that exist, but that the program is not allowed to use.
    pub withheld: Vec<PathBuf>,
}

impl Imports {
    /// Collects the imports, starting from `starts`: the program's known files, which are all in
    /// its folder.
    pub fn of<'a>(source: &Source, starts: impl Iterator<Item = &'a ParsedSource>) -> Imports {
        let mut imports = Imports::default();
        let Some(language) = source.language else { return imports };
        let starts: Vec<&ParsedSource> = starts.collect();
        let fallback_import_folder =
            starts.first().map_or(".".to_owned(), |first| fallback_import_folder(first));
        let mut waiting: Vec<PathBuf> =
            starts.iter().flat_map(|syntax| possible_import_paths(syntax, Path::new(""))).collect();
        let mut seen = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            let mut path = source.path.with_file_name(&name);
            if !path.is_file() {
                path = source.path.with_file_name(&fallback_import_folder).join(&name);
            }
            if imports.files.len() == MAX_FILES || !seen.insert(name.clone()) || !path.is_file() {
                continue;
            }
            let Some(text) = read_if_allowed(source, &path) else {
                imports.withheld.push(name);
                continue;
            };
            let folder = name.parent().unwrap_or(Path::new(""));
            waiting.extend(possible_import_paths(&ParsedSource::new(language, &text), folder));
            imports.files.push((name, text));
            imports.origins.push(path);
        }
        imports
    }
}

/// Returns the other folder in which imports are looked for, relative to the program's folder. This
/// is the root of a Java program's packages, or the usual folder for a project's headers.
fn fallback_import_folder(first: &ParsedSource) -> String {
    let package =
        children(first.root()).into_iter().find(|node| node.kind() == "package_declaration");
    match package {
        Some(package) => "../".repeat(1 + first.text_of(package).matches('.').count()),
        None if first.language.compiles_to_machine_code() => "../include".to_owned(),
        None => ".".to_owned(),
    }
}

/// Reads a file that `importer` imports. Returns `None` if importing that file is not allowed.
pub fn read_if_allowed(importer: &Source, path: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    if !real.is_file() || !is_importable(&real) || !importer.scope.allows(&real) {
        return None;
    }
    read_text(&real, MAX_SOURCE_BYTES).ok()
}

pub fn is_header(path: &Path) -> bool {
    HEADER_EXTENSIONS.contains(&extension(path).as_str())
}

/// Only source code and JSON may be imported. Any other file could be the user's private notes,
/// which a compiler would quote in its error message.
fn is_importable(path: &Path) -> bool {
    Language::of(path).is_some()
        || is_header(path)
        || path.extension().is_some_and(|extension| extension == "json")
}

/// Returns the paths that a file's imports may refer to, whether or not they exist. `folder` is the
/// folder that the file is in. It and the returned paths are relative to the program's folder.
pub fn possible_import_paths(syntax: &ParsedSource, folder: &Path) -> BTreeSet<PathBuf> {
    let paths = match syntax.language {
        Language::Python => {
            syntax.nodes().flat_map(|node| python_import_paths(syntax, node, folder)).collect()
        }
        Language::Java => java_import_paths(syntax, folder),
        Language::JavaScript => javascript_import_paths(syntax, folder),
        Language::C | Language::Cpp => {
            let names = strings_inside(syntax, &["preproc_include"]);
            names
                .flat_map(|name| [folder.join(name), name.into(), Path::new("include").join(name)])
                .collect()
        }
    };
    paths.iter().filter_map(|path| normalize_relative_path(path)).collect()
}

fn python_import_paths(syntax: &ParsedSource, node: Node, folder: &Path) -> Vec<PathBuf> {
    if !["import_statement", "import_from_statement"].contains(&node.kind()) {
        return Vec::new();
    }
    let from = syntax.field_text(node, "module_name");
    let package = from.trim_start_matches('.');
    let base = match from.len() - package.len() {
        0 => PathBuf::new(),
        dots => folder.join("../".repeat(dots - 1)),
    };
    let mut paths = Vec::new();
    // In `from a import b`, the first child is the module and not an imported name.
    let first_name = if from.is_empty() { 0 } else { 1 };
    for imported in children(node).into_iter().skip(first_name) {
        let name = syntax.text_of(field(imported, "name").unwrap_or(imported));
        let mut module = base.clone();
        for part in package.split('.').chain(name.split('.')).filter(|part| !part.is_empty()) {
            module.push(part);
            paths.extend([module.with_extension("py"), module.join("__init__.py")]);
        }
    }
    paths
}

/// Any capitalized name in a Java file may be a class, in the file's own package or in an imported
/// one.
fn java_import_paths(syntax: &ParsedSource, folder: &Path) -> Vec<PathBuf> {
    let mut packages = BTreeSet::from([folder.to_owned()]);
    let mut classes = BTreeSet::new();
    let mut own_classes = BTreeSet::new();
    for node in syntax.nodes() {
        let text = syntax.text_of(node);
        match node.kind() {
            "scoped_identifier" | "scoped_type_identifier" if !text.starts_with("java") => {
                packages.insert(package_folder(text));
            }
            "import_declaration" if !text.starts_with("import java") => {
                packages
                    .extend(node.named_child(0).map(|name| package_folder(syntax.text_of(name))));
            }
            "identifier" | "type_identifier" if text.starts_with(char::is_uppercase) => {
                classes.insert(text);
            }
            _ => {}
        }
        if Function::is_class(node) {
            own_classes.insert(syntax.field_text(node, "name"));
        }
    }
    let mut paths = Vec::new();
    for class in classes.difference(&own_classes) {
        paths.extend(packages.iter().map(|package| package.join(format!("{class}.java"))));
    }
    paths
}

/// Returns the folder of a Java package: `a/b` for both `a.b` and `a.b.ClassSubmissions`.
fn package_folder(name: &str) -> PathBuf {
    name.split('.').take_while(|part| !part.starts_with(char::is_uppercase)).collect()
}

fn javascript_import_paths(syntax: &ParsedSource, folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for name in strings_inside(syntax, &["arguments", "import_statement", "export_statement"]) {
        if name.starts_with("./") || name.starts_with("../") {
            paths.extend(SCRIPT_SUFFIXES.map(|ending| folder.join(format!("{name}{ending}"))));
        }
    }
    paths
}

fn strings_inside<'a>(syntax: &'a ParsedSource, kinds: &[&str]) -> impl Iterator<Item = &'a str> {
    let is_inside = |node: Node| node.parent().is_some_and(|parent| kinds.contains(&parent.kind()));
    syntax.string_literals().filter(move |&(node, _)| is_inside(node)).map(|(_, text)| text)
}

/// Simplifies a relative path so that it has no `.`, and has `..` only at its start. Returns `None`
/// if a copy at that path would lie outside the temporary folder.
fn normalize_relative_path(path: &Path) -> Option<PathBuf> {
    let mut levels_up = 0;
    let mut rest = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => rest.push(name),
            Component::ParentDir => {
                if !rest.pop() {
                    levels_up += 1;
                }
            }
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    if levels_up > WORKING_FOLDER_DEPTH || rest.file_name().is_none() {
        return None;
    }
    Some(Path::new(&"../".repeat(levels_up)).join(rest))
}

/// Returns the nearest `find_node_modules` folder that a script may use.
pub fn find_node_modules(source: &Source) -> Option<PathBuf> {
    let path = source.path.canonicalize().ok()?;
    let mut folders = path.ancestors().skip(1).map(|folder| folder.join("node_modules"));
    folders.find(|folder| folder.is_dir() && !folder.is_symlink() && source.scope.allows(folder))
}
