//! A program's files: the one that the user named, and those beside it that it uses.

use std::path::{Path, PathBuf};

use super::imports::{self, Imports};
use super::syntax::{Function, Syntax, descendants};
use crate::analysis::program::{Language, Source};

/// More than any solution to this problem has.
const MAX_FILES: usize = 16;

#[derive(Clone)]
pub struct SourceFile {
    pub source: Source,
    pub syntax: Syntax,
}

impl SourceFile {
    pub fn new(source: Source, language: Language) -> SourceFile {
        SourceFile { syntax: Syntax::new(language, &source.text), source }
    }

    pub fn file_name(&self) -> String {
        self.source.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn has_main(&self) -> bool {
        let is_main = |function: &Function| matches!(function.name, Some("main" | "_tmain"));
        Function::all(&self.syntax).iter().any(is_main)
    }

    fn beside(&self, name: &str) -> Option<SourceFile> {
        let path = self.source.path.with_file_name(name);
        let text = imports::read(&self.source, &path)?;
        let known_as = self.source.known_as.with_file_name(name);
        let source = Source { path, known_as, text, ..self.source.clone() };
        Some(SourceFile::new(source, self.syntax.language))
    }

    /// Whether it defines a function or a class.
    fn defines(&self, name: &str) -> bool {
        self.syntax.nodes().any(|node| {
            (Function::is_class(node) && self.syntax.of_field(node, "name") == name)
                || Function::at(&self.syntax, node).is_some_and(|it| it.name == Some(name))
        })
    }

    /// The names of the files beside it that it asks for, whether or not they are there.
    fn asks_for(&self) -> Vec<String> {
        let paths = imports::candidates(&self.syntax, Path::new(""));
        let mut names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        names.retain(|name| !name.contains(['/', '\\']) && !name.ends_with(".json"));
        names
    }
}

#[derive(Clone)]
pub struct Project {
    /// The one that the user named comes first. An executable has none.
    pub files: Vec<SourceFile>,
    /// That of the search, whose lines are shown.
    pub watched: usize,
    pub imports: Imports,
}

impl Project {
    pub fn of(source: &Source) -> Project {
        let first = source.language.map(|language| SourceFile::new(source.clone(), language));
        let mut project =
            Project { files: Vec::from_iter(first), watched: 0, imports: Imports::default() };
        let mut done = 0;
        while done < project.files.len().min(MAX_FILES) {
            project.add_used_by(done);
            done += 1;
            if done == project.files.len() && source.language.is_some_and(Language::is_native) {
                project.imports =
                    Imports::of(source, project.files.iter().map(|file| &file.syntax));
                project.files.extend(project.with_definitions());
            }
        }
        let searches = |file: &SourceFile| {
            Function::all(&file.syntax).iter().any(|it| it.calls_itself(&file.syntax))
        };
        if project.files.len() > 1 {
            project.watched = project.files.iter().position(searches).unwrap_or(0);
        }
        project.imports = Imports::of(source, project.files.iter().map(|file| &file.syntax));
        project
    }

    /// Whether its first file has a `main`, or tests for `__main__`.
    pub fn has_main(&self) -> bool {
        self.files.first().is_some_and(|file| {
            file.has_main() || file.syntax.strings().any(|(_, text)| text == "__main__")
        })
    }

    /// The paths of all the other files that it uses.
    pub fn imported_paths(&self) -> Vec<PathBuf> {
        let beside = self.files.iter().skip(1).map(|file| &file.source.path);
        beside.chain(&self.imports.origins).cloned().collect()
    }

    /// Parses the imported files that are not among `files`, such as those in other folders.
    pub fn parse_other_imports(&self) -> Vec<Syntax> {
        let Some(first) = self.files.first() else { return Vec::new() };
        let is_other = |name: &Path| name.components().count() > 1 || !self.has(name);
        let others = self.imports.files.iter().filter(|(name, _)| is_other(name));
        others.map(|(_, text)| Syntax::new(first.syntax.language, text)).collect()
    }

    /// The names of the files other than the search's.
    pub fn unwatched(&self) -> Vec<String> {
        let others = self.files.iter().enumerate().filter(|&(index, _)| index != self.watched);
        others.map(|(_, file)| file.file_name()).collect()
    }

    fn has(&self, path: &Path) -> bool {
        self.files.iter().any(|file| file.source.path.file_name() == path.file_name())
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.syntax.has_name(name))
    }

    /// Whether one of its files has this one as a header.
    pub fn includes(&self, file: &SourceFile) -> bool {
        self.files.iter().any(|other| other.asks_for().contains(&file.file_name()))
    }

    fn defines(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.defines(name))
    }

    fn add_used_by(&mut self, user: usize) {
        for name in self.files[user].asks_for() {
            let Some(file) = self.files[user].beside(&name).filter(|_| !self.has(name.as_ref()))
            else {
                continue;
            };
            let class = name.strip_suffix(".java");
            if class.is_none_or(|class| !self.defines(class) && file.defines(class)) {
                self.files.push(file);
            }
        }
    }

    /// The file, with no `main`, that defines a function which the others only declare. If several do,
    /// it is the one that is named like a header.
    fn with_definitions(&self) -> Option<SourceFile> {
        let first = self.files.first()?;
        let headers = self.parse_other_imports();
        let declared =
            self.files.iter().map(|file| &file.syntax).chain(&headers).flat_map(prototypes);
        let missing: Vec<&str> = declared.filter(|name| !self.defines(name)).collect();
        let folder =
            std::path::absolute(&first.source.path).ok().filter(|_| !missing.is_empty())?;
        let names = folder
            .parent()?
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| PathBuf::from(entry.file_name()));
        let others =
            names.filter(|name| Language::of(name) == first.source.language && !self.has(name));
        let files = others.filter_map(|name| first.beside(name.to_str()?));
        let mut files: Vec<SourceFile> = files
            .filter(|file| !file.has_main() && missing.iter().any(|name| file.defines(name)))
            .collect();
        if files.len() > 1 {
            let stem = |file: &SourceFile| file.source.path.file_stem().map(ToOwned::to_owned);
            files.retain(|file| self.files.iter().any(|own| stem(own) == stem(file)));
        }
        files.pop()
    }
}

/// Returns the names of the functions that a file declares without defining them.
fn prototypes(syntax: &Syntax) -> Vec<&str> {
    let declarations = syntax.nodes().filter(|node| {
        ["declaration", "field_declaration"].contains(&node.kind())
            && Function::around(syntax, *node).is_none()
    });
    let heads =
        declarations.flat_map(descendants).filter(|node| node.kind() == "function_declarator");
    heads.map(|head| syntax.of_field(head, "declarator")).collect()
}
