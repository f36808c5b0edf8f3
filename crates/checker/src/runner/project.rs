//! Collects a program's files: the file that the user named, and the files in the same folder that
//! it uses.

use std::path::{Path, PathBuf};

use super::imports::{self, Imports};
use super::syntax::{Function, ParsedSource, descendants};
use crate::analysis::program::{Language, Source};

/// The limit on a program's files. It is more than any N-Queens program needs.
const MAX_FILES: usize = 16;

#[derive(Clone)]
pub struct SourceFile {
    pub source: Source,
    pub syntax: ParsedSource,
}

impl SourceFile {
    pub fn new(source: Source, language: Language) -> SourceFile {
        SourceFile { syntax: ParsedSource::new(language, &source.text), source }
    }

    pub fn file_name(&self) -> String {
        self.source.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn has_main(&self) -> bool {
        let is_main = |function: &Function| matches!(function.name, Some("main" | "_tmain"));
        Function::find_all(&self.syntax).iter().any(is_main)
    }

    fn read_sibling(&self, name: &str) -> Option<SourceFile> {
        let path = self.source.path.with_file_name(name);
        let text = imports::read_if_allowed(&self.source, &path)?;
        let display_path = self.source.display_path.with_file_name(name);
        let source = Source { path, display_path, text, ..self.source.clone() };
        Some(SourceFile::new(source, self.syntax.language))
    }

    /// Returns whether this file defines a function or a class called `name`.
    fn defines(&self, name: &str) -> bool {
        self.syntax.nodes().any(|node| {
            (Function::is_class(node) && self.syntax.field_text(node, "name") == name)
                || Function::from_node(&self.syntax, node)
                    .is_some_and(|function| function.name == Some(name))
        })
    }

    /// Returns the names of the files in the same folder that this file imports, whether or not
    /// they exist.
    fn imported_file_names(&self) -> Vec<String> {
        let paths = imports::possible_import_paths(&self.syntax, Path::new(""));
        let mut names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        names.retain(|name| !name.contains(['/', '\\']) && !name.ends_with(".json"));
        names
    }
}

#[derive(Clone)]
pub struct Project {
    /// The source files, starting with the file that the user named. The list is empty for an
    /// executable.
    pub files: Vec<SourceFile>,
    /// The index of the file that contains the search, whose lines are shown on screen.
    pub search_file_index: usize,
    pub imports: Imports,
}

impl Project {
    pub fn of(source: &Source) -> Project {
        let first = source.language.map(|language| SourceFile::new(source.clone(), language));
        let mut project = Project {
            files: Vec::from_iter(first),
            search_file_index: 0,
            imports: Imports::default(),
        };
        let mut done = 0;
        while done < project.files.len().min(MAX_FILES) {
            project.add_imports_of(done);
            done += 1;
            if done == project.files.len()
                && source.language.is_some_and(Language::compiles_to_machine_code)
            {
                project.imports =
                    Imports::of(source, project.files.iter().map(|file| &file.syntax));
                if let Some(file) = project.find_file_with_definitions() {
                    project.files.push(file);
                }
            }
        }
        let searches = |file: &SourceFile| {
            Function::find_all(&file.syntax)
                .iter()
                .any(|function| function.calls_itself(&file.syntax))
        };
        if project.files.len() > 1 {
            project.search_file_index = project.files.iter().position(searches).unwrap_or(0);
        }
        project.imports = Imports::of(source, project.files.iter().map(|file| &file.syntax));
        project
    }

    /// Returns whether the first file has a `main` function, or tests for `__main__`.
    pub fn has_main(&self) -> bool {
        self.files.first().is_some_and(|file| {
            file.has_main() || file.syntax.string_literals().any(|(_, text)| text == "__main__")
        })
    }

    /// Returns the paths of all the files that the first file uses, directly or indirectly.
    pub fn imported_paths(&self) -> Vec<PathBuf> {
        let read_sibling = self.files.iter().skip(1).map(|file| &file.source.path);
        read_sibling.chain(&self.imports.origins).cloned().collect()
    }

    /// Parses the imported files that are not among `files`, such as those in other folders.
    pub fn parse_imports_outside_project(&self) -> Vec<ParsedSource> {
        let Some(first) = self.files.first() else { return Vec::new() };
        let is_other = |name: &Path| name.components().count() > 1 || !self.has_file(name);
        let others = self.imports.files.iter().filter(|(name, _)| is_other(name));
        others.map(|(_, text)| ParsedSource::new(first.syntax.language, text)).collect()
    }

    /// Returns the names of all the files except the one that contains the search.
    pub fn other_file_names(&self) -> Vec<String> {
        let others =
            self.files.iter().enumerate().filter(|&(index, _)| index != self.search_file_index);
        others.map(|(_, file)| file.file_name()).collect()
    }

    fn has_file(&self, path: &Path) -> bool {
        self.files.iter().any(|file| file.source.path.file_name() == path.file_name())
    }

    pub fn uses_identifier(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.syntax.uses_identifier(name))
    }

    /// Returns whether another file of the program includes `file` as a header.
    pub fn includes_as_header(&self, file: &SourceFile) -> bool {
        self.files.iter().any(|other| other.imported_file_names().contains(&file.file_name()))
    }

    fn defines(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.defines(name))
    }

    fn add_imports_of(&mut self, importer: usize) {
        for name in self.files[importer].imported_file_names() {
            if self.has_file(name.as_ref()) {
                continue;
            }
            let Some(file) = self.files[importer].read_sibling(&name) else { continue };
            let class = name.strip_suffix(".java");
            if class.is_none_or(|class| !self.defines(class) && file.defines(class)) {
                self.files.push(file);
            }
        }
    }

    /// Finds a C or C++ file without `main` that defines a function which the known files only
    /// declare. If there are several, the file that is named after a known file, such as a header,
    /// is chosen.
    fn find_file_with_definitions(&self) -> Option<SourceFile> {
        let first = self.files.first()?;
        let headers = self.parse_imports_outside_project();
        let declared =
            self.files.iter().map(|file| &file.syntax).chain(&headers).flat_map(prototypes);
        let missing: Vec<&str> = declared.filter(|name| !self.defines(name)).collect();
        if missing.is_empty() {
            return None;
        }
        let first_path = std::path::absolute(&first.source.path).ok()?;
        let mut files = Vec::new();
        for entry in first_path.parent()?.read_dir().ok()?.flatten() {
            let name = PathBuf::from(entry.file_name());
            if Language::of(&name) != first.source.language || self.has_file(&name) {
                continue;
            }
            let Some(file) = name.to_str().and_then(|name| first.read_sibling(name)) else {
                continue;
            };
            if !file.has_main() && missing.iter().any(|function| file.defines(function)) {
                files.push(file);
            }
        }
        if files.len() > 1 {
            let stem = |file: &SourceFile| file.source.path.file_stem().map(ToOwned::to_owned);
            files.retain(|file| self.files.iter().any(|own| stem(own) == stem(file)));
        }
        files.pop()
    }
}

/// Returns the names of the functions that a file declares without defining them.
fn prototypes(syntax: &ParsedSource) -> Vec<&str> {
    let declarations = syntax.nodes().filter(|node| {
        ["declaration", "field_declaration"].contains(&node.kind())
            && Function::enclosing(syntax, *node).is_none()
    });
    let heads =
        declarations.flat_map(descendants).filter(|node| node.kind() == "function_declarator");
    heads.map(|head| syntax.field_text(head, "declarator")).collect()
}
