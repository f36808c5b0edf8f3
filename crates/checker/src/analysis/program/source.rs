//! A program as its author saved it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Far more than any solution to this problem.
pub const MAX_SOURCE_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    JavaScript,
}

impl Language {
    /// A mail program, or Notepad, may have added `.txt` to the name.
    pub fn of(path: &Path) -> Option<Language> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "py" | "pyw" | "ipynb" => Language::Python,
            "java" => Language::Java,
            "c" => Language::C,
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "js" | "cjs" | "mjs" => Language::JavaScript,
            "txt" => Language::of(path.file_stem()?.as_ref())?,
            _ => return None,
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Language::Python => "Python",
            Language::Java => "Java",
            Language::C => "C",
            Language::Cpp => "C++",
            Language::JavaScript => "JavaScript",
        }
    }

    pub fn is_native(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }

    pub fn comment_sign(self) -> &'static str {
        if self == Language::Python { "#" } else { "//" }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The path as the user knows it. That of a file from a zip is a temporary one.
    pub known_as: PathBuf,
    /// `None` for an executable.
    pub language: Option<Language>,
    pub text: String,
    /// What follows `nqueens run N` to run it, if that is more than its own name.
    pub run_as: Option<String>,
    pub scope: Arc<ImportScope>,
}

/// The files that a program may import. By default that is any source file that it names. Its paths
/// are canonical.
#[derive(Debug, Default)]
pub struct ImportScope {
    /// If there is such a list, only these files and folders.
    pub allowed: Option<BTreeSet<PathBuf>>,
    /// Other students' files within those folders.
    pub excluded: BTreeSet<PathBuf>,
}

impl ImportScope {
    pub fn allows(&self, canonical: &Path) -> bool {
        let is_within =
            |paths: &BTreeSet<PathBuf>| canonical.ancestors().any(|it| paths.contains(it));
        self.allowed.as_ref().is_none_or(is_within) && !is_within(&self.excluded)
    }
}

impl Source {
    pub fn new(path: PathBuf, language: Option<Language>, text: String) -> Source {
        Source { known_as: path.clone(), path, language, text, run_as: None, scope: Arc::default() }
    }

    /// The file, as the user named it.
    pub fn name(&self) -> String {
        self.known_as.display().to_string()
    }

    /// The command that watches it.
    pub fn command(&self, n: usize) -> String {
        let own = || nqueens_text::command::file_name(&self.name());
        format!("nqueens run {n} {}", self.run_as.clone().unwrap_or_else(own))
    }
}
