//! The files that a source file imports or includes.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use tree_sitter::Node;

use super::process::FOLDERS_ABOVE;
use super::source_file::{ending, read_text};
use super::syntax::{Function, Syntax, children, field};
use crate::analysis::program::{Language, MAX_SOURCE_BYTES, Source};

const HEADER_ENDINGS: [&str; 7] = ["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];
const SCRIPT_ENDINGS: [&str; 5] = ["", ".js", ".cjs", ".json", "/index.js"];
/// Far more than any solution to this problem has.
const MAX_FILES: usize = 200;

/// Everything that a program imports, directly or not. These files are copied beside it, since the
/// sandbox keeps it out of the folder that they are in.
#[derive(Clone, Default)]
pub struct Imports {
    /// For each file, the path of its copy from the program's folder, and its text.
    pub files: Vec<(PathBuf, String)>,
    /// The paths that those files were read from.
    pub origins: Vec<PathBuf>,
    /// Those that exist, but that it may not use.
    pub withheld: Vec<PathBuf>,
}

impl Imports {
    /// `starts` are the program's files that are known already, which are all in its folder.
    pub fn of<'a>(source: &Source, starts: impl Iterator<Item = &'a Syntax>) -> Imports {
        let mut imports = Imports::default();
        let Some(language) = source.language else { return imports };
        let starts: Vec<&Syntax> = starts.collect();
        let second_folder = starts.first().map_or(".".to_owned(), |first| second_folder(first));
        let mut waiting: Vec<PathBuf> =
            starts.iter().flat_map(|it| candidates(it, Path::new(""))).collect();
        let mut seen = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            let mut path = source.path.with_file_name(&name);
            if !path.is_file() {
                path = source.path.with_file_name(&second_folder).join(&name);
            }
            if imports.files.len() == MAX_FILES || !seen.insert(name.clone()) || !path.is_file() {
                continue;
            }
            let Some(text) = read(source, &path) else {
                imports.withheld.push(name);
                continue;
            };
            let folder = name.parent().unwrap_or(Path::new(""));
            waiting.extend(candidates(&Syntax::new(language, &text), folder));
            imports.files.push((name, text));
            imports.origins.push(path);
        }
        imports
    }
}

/// Returns where else imports are looked for, from the program's folder: the root of a Java program's
/// packages, or the usual folder for a project's headers.
fn second_folder(first: &Syntax) -> String {
    let package =
        children(first.root()).into_iter().find(|node| node.kind() == "package_declaration");
    match package {
        Some(package) => "../".repeat(1 + first.of(package).matches('.').count()),
        None if first.language.is_native() => "../include".to_owned(),
        None => ".".to_owned(),
    }
}

/// The text of a file that `user` imports, if it may use that file.
pub fn read(user: &Source, path: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    if !real.is_file() || !is_importable(&real) || !user.scope.allows(&real) {
        return None;
    }
    read_text(&real, MAX_SOURCE_BYTES).ok()
}

pub fn is_header(path: &Path) -> bool {
    HEADER_ENDINGS.contains(&ending(path).as_str())
}

/// Any other file could be the user's notes, which a compiler would quote in its error message.
fn is_importable(path: &Path) -> bool {
    Language::of(path).is_some()
        || is_header(path)
        || path.extension().is_some_and(|it| it == "json")
}

/// The paths that a file's imports may mean, whether or not they exist. They start from the program's
/// folder, as does `folder`, which is the one that the file is in.
pub fn candidates(syntax: &Syntax, folder: &Path) -> BTreeSet<PathBuf> {
    let paths = match syntax.language {
        Language::Python => syntax.nodes().flat_map(|node| python(syntax, node, folder)).collect(),
        Language::Java => java(syntax, folder),
        Language::JavaScript => javascript(syntax, folder),
        Language::C | Language::Cpp => {
            let names = strings_inside(syntax, &["preproc_include"]);
            names
                .flat_map(|name| [folder.join(name), name.into(), Path::new("include").join(name)])
                .collect()
        }
    };
    paths.iter().filter_map(|path| normalized(path)).collect()
}

fn python(syntax: &Syntax, node: Node, folder: &Path) -> Vec<PathBuf> {
    if !["import_statement", "import_from_statement"].contains(&node.kind()) {
        return Vec::new();
    }
    let from = syntax.of_field(node, "module_name");
    let package = from.trim_start_matches('.');
    let base = match from.len() - package.len() {
        0 => PathBuf::new(),
        dots => folder.join("../".repeat(dots - 1)),
    };
    let mut paths = Vec::new();
    for imported in children(node).into_iter().skip(usize::from(!from.is_empty())) {
        let name = syntax.of(field(imported, "name").unwrap_or(imported));
        let mut module = base.clone();
        for part in package.split('.').chain(name.split('.')).filter(|part| !part.is_empty()) {
            module.push(part);
            paths.extend([module.with_extension("py"), module.join("__init__.py")]);
        }
    }
    paths
}

/// Any capitalized name may be a class, in the file's own package or in one that it imports.
fn java(syntax: &Syntax, folder: &Path) -> Vec<PathBuf> {
    let mut packages = BTreeSet::from([folder.to_owned()]);
    let mut classes = BTreeSet::new();
    let mut own_classes = BTreeSet::new();
    for node in syntax.nodes() {
        let text = syntax.of(node);
        match node.kind() {
            "scoped_identifier" | "scoped_type_identifier" if !text.starts_with("java") => {
                packages.insert(package_folder(text));
            }
            "import_declaration" if !text.starts_with("import java") => {
                packages.extend(node.named_child(0).map(|name| package_folder(syntax.of(name))));
            }
            "identifier" | "type_identifier" if text.starts_with(char::is_uppercase) => {
                classes.insert(text);
            }
            _ => {}
        }
        if Function::is_class(node) {
            own_classes.insert(syntax.of_field(node, "name"));
        }
    }
    let mut paths = Vec::new();
    for class in classes.difference(&own_classes) {
        paths.extend(packages.iter().map(|package| package.join(format!("{class}.java"))));
    }
    paths
}

/// `a/b` for both `a.b` and `a.b.Class`.
fn package_folder(name: &str) -> PathBuf {
    name.split('.').take_while(|part| !part.starts_with(char::is_uppercase)).collect()
}

fn javascript(syntax: &Syntax, folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for name in strings_inside(syntax, &["arguments", "import_statement", "export_statement"]) {
        if name.starts_with("./") || name.starts_with("../") {
            paths.extend(SCRIPT_ENDINGS.map(|ending| folder.join(format!("{name}{ending}"))));
        }
    }
    paths
}

fn strings_inside<'a>(syntax: &'a Syntax, kinds: &[&str]) -> impl Iterator<Item = &'a str> {
    let is_inside = |node: Node| node.parent().is_some_and(|parent| kinds.contains(&parent.kind()));
    syntax.strings().filter(move |&(node, _)| is_inside(node)).map(|(_, text)| text)
}

/// Without `.`, and with `..` only at its start. `None` if a copy at that path would lie outside the
/// temporary folder.
fn normalized(path: &Path) -> Option<PathBuf> {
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
    let is_inside = levels_up <= FOLDERS_ABOVE && rest.file_name().is_some();
    is_inside.then(|| Path::new(&"../".repeat(levels_up)).join(rest))
}

/// The nearest `node_modules` folder that a script may use.
pub fn node_modules(source: &Source) -> Option<PathBuf> {
    let path = source.path.canonicalize().ok()?;
    let mut folders = path.ancestors().skip(1).map(|folder| folder.join("node_modules"));
    folders.find(|it| it.is_dir() && !it.is_symlink() && source.scope.allows(it))
}
