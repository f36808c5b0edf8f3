//! A program as its author saved it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::comments;

/// Far more than any solution to this problem.
pub const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// The methods that a judge calls on a `Solution` class.
const METHODS: [&str; 2] = ["solveNQueens", "totalNQueens"];
const SIZE_NAMES: [&str; 6] = ["n", "size", "board_size", "queens", "num_queens", "num"];
/// A program that reads N has one of these.
const INPUT_WORDS: [&str; 16] = [
    "input",
    "stdin",
    "argv",
    "argparse",
    "open",
    "read",
    "scanf",
    "scanf_s",
    "cin",
    "getchar",
    "gets",
    "atoi",
    "Scanner",
    "InputStreamReader",
    "parseInt",
    "require",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    JavaScript,
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "py" => Language::Python,
            "java" => Language::Java,
            "c" => Language::C,
            "cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
            "js" | "cjs" => Language::JavaScript,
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
    /// Each line without comments and the insides of strings.
    pub code: Vec<String>,
}

impl Source {
    pub fn new(path: PathBuf, language: Option<Language>, text: String) -> Source {
        let code = comments::stripped(&text, language.map_or("#", Language::comment_sign));
        Source { known_as: path.clone(), path, language, text, code }
    }

    /// The file, as the user named it.
    pub fn name(&self) -> String {
        self.known_as.display().to_string()
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.code.iter().any(|line| words(line).any(|other| other == word))
    }

    /// If it reads no input, the one of `sizes` that it gives a name to, or else mentions most.
    pub fn fixed_size(&self, sizes: RangeInclusive<usize>) -> Option<usize> {
        let has_arguments =
            self.code.iter().any(|line| line.contains("args[") && !line.contains("main"));
        let reads_input = has_arguments || INPUT_WORDS.iter().any(|word| self.has_word(word));
        if reads_input || self.driven_method().is_some() {
            return None;
        }
        let lines: Vec<Vec<&str>> = self.code.iter().map(|line| words(line).collect()).collect();
        let named = lines.iter().find_map(|words| match words[..] {
            [.., name, number] if SIZE_NAMES.contains(&&*name.to_lowercase()) => {
                number.parse().ok().filter(|size| sizes.contains(size))
            }
            _ => None,
        });
        if named.is_some() {
            return named;
        }
        let mentions =
            |size: usize| lines.iter().flatten().filter(|word| word.parse() == Ok(size)).count();
        let most = sizes.clone().map(mentions).max().filter(|&most| most > 0)?;
        match sizes.filter(|&size| mentions(size) == most).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The method that a driver has to call, if the program does not run by itself.
    pub fn driven_method(&self) -> Option<&'static str> {
        let method = METHODS.into_iter().find(|method| self.has_word(method))?;
        let code = self.code.concat().replace(' ', "");
        let has_class = code.contains("classSolution") || code.contains("structSolution");
        let needs_driver = match self.language? {
            Language::Python => {
                has_class && !code.replace("classSolution", "").contains("Solution(")
            }
            Language::Java | Language::Cpp => has_class && !code.contains("main("),
            Language::JavaScript => !code.contains("console.log(") && !code.contains("stdout"),
            Language::C => false,
        };
        needs_driver.then_some(method)
    }

    /// Whether it imports or includes the file with this name, which is then no program of its own.
    pub fn uses(&self, other: &Path) -> bool {
        let stem = other.file_stem().unwrap_or_default().to_string_lossy();
        if self.language == Some(Language::Java) {
            return self.has_word(&stem)
                && !self.code.iter().any(|line| line.contains(&format!("class {stem}")));
        }
        let imports = |(text, code): (&str, &String)| match self.language {
            Some(Language::Python) => {
                let modules =
                    code.split(" import ").next().unwrap_or(code).split(';').next().unwrap_or(code);
                matches!(words(code).next(), Some("import" | "from"))
                    && words(modules).any(|word| word == stem)
            }
            // The name is in a string, but the word that imports it is in the code.
            _ => {
                let names = [format!("\"{stem}."), format!("./{stem}")];
                words(code).any(|word| ["import", "include", "require"].contains(&word))
                    && names.iter().any(|name| text.contains(name))
            }
        };
        self.text.lines().zip(&self.code).any(imports)
    }
}

/// The names and numbers in a line of code.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
