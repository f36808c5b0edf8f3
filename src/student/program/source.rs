//! A program as its author saved it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// Far more than any solution to this problem.
pub const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// The methods that a judge calls on a `Solution` class.
const METHODS: [&str; 2] = ["solveNQueens", "totalNQueens"];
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
    /// `None` for an executable.
    pub language: Option<Language>,
    pub text: String,
}

impl Source {
    /// The file, as the user named it.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Each line without its comment.
    pub fn code(&self) -> Vec<&str> {
        let sign = self.language.map_or("#", Language::comment_sign);
        self.text.lines().map(|line| line.split(sign).next().unwrap_or(line).trim()).collect()
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.code().into_iter().any(|line| words(line).any(|other| other == word))
    }

    /// If it reads no input, the one of `sizes` that it mentions most.
    pub fn fixed_size(&self, sizes: RangeInclusive<usize>) -> Option<usize> {
        let code = self.code();
        let has_arguments =
            code.iter().any(|line| line.contains("args[") && !line.contains("main"));
        if has_arguments
            || self.driven_method().is_some()
            || INPUT_WORDS.iter().any(|word| self.has_word(word))
        {
            return None;
        }
        let numbers: Vec<usize> =
            code.into_iter().flat_map(words).filter_map(|word| word.parse().ok()).collect();
        let mentions = |size: &usize| numbers.iter().filter(|&number| number == size).count();
        sizes.filter(|size| mentions(size) > 0).max_by_key(|size| (mentions(size), *size == 8))
    }

    /// The method that a driver has to call, if the program does not run by itself.
    pub fn driven_method(&self) -> Option<&'static str> {
        let method = METHODS.into_iter().find(|method| self.has_word(method))?;
        let code = self.code().concat().replace(' ', "");
        let needs_driver = match self.language? {
            Language::Python => self.has_word("Solution") && !code.contains("Solution()."),
            Language::Java | Language::Cpp => self.has_word("Solution") && !code.contains("main("),
            Language::JavaScript => !code.contains("console.log(") && !code.contains("stdout"),
            Language::C => false,
        };
        let makes_one = code.contains("=Solution()");
        (needs_driver && !makes_one).then_some(method)
    }
}

/// The names and numbers in a line of code.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
