//! What a line of source looks like, in any of the traced languages.

use crate::student::program::{Source, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Other,
    /// It branches on something that was worked out elsewhere.
    Branch,
    /// It compares, or looks something up.
    Test,
}

pub struct LineRoles {
    lines: Vec<String>,
    roles: Vec<Role>,
}

impl LineRoles {
    pub fn new(source: &Source) -> LineRoles {
        let lines: Vec<String> = source.code.clone();
        LineRoles { roles: lines.iter().map(|line| role(line)).collect(), lines }
    }

    pub fn role(&self, line: usize) -> Role {
        self.roles.get(line.wrapping_sub(1)).copied().unwrap_or(Role::Other)
    }

    pub fn is_loop(&self, line: usize) -> bool {
        self.has_word(line, "for") || self.has_word(line, "while")
    }

    pub fn is_exit(&self, line: usize) -> bool {
        self.has_word(line, "return") || self.has_word(line, "break")
    }

    pub fn has_word(&self, line: usize, word: &str) -> bool {
        let text = self.lines.get(line.wrapping_sub(1));
        text.is_some_and(|text| words(text).any(|other| other == word))
    }
}

fn role(line: &str) -> Role {
    let has_word = |wanted: &[&str]| words(line).any(|word| wanted.contains(&word));
    let has_sign = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let branches = has_word(&["if", "elif"]);
    let has_logic = has_word(&["and", "or", "not"]) || has_sign(&["==", "!=", "&&", "||"]);
    let reads = has_word(&["abs", "in", "contains", "count", "find"])
        || has_sign(&["[", "==", "!=", " & "]);
    let is_loop = words(line).next().is_some_and(|word| ["for", "while"].contains(&word));
    if is_loop && !branches && !line.contains('[') {
        Role::Other
    } else if reads && (branches || has_logic) {
        Role::Test
    } else if branches {
        Role::Branch
    } else {
        Role::Other
    }
}
