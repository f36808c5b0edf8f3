//! Classifies submitted files by their names.

/// Words that name a task or a part of a program, and so cannot be a student's name.
#[rustfmt::skip]
const GENERIC_WORDS: &[&str] = &[
    "algorithm", "answer", "app", "assignment", "backtrack", "backtracking", "board", "chess", "code",
    "cs", "draft", "driver", "notes", "nq", "week", "example", "exercise", "final", "helper", "helpers", "homework", "hw", "index",
    "lab", "license", "main", "makefile", "my", "n", "nqueen", "nqueens", "problem", "program",
    "project", "q", "queen", "queens", "quiz", "readme", "report", "requirements", "run", "search",
    "solution", "solve", "solver", "task", "test", "tests", "util", "utils", "과제", "숙제",
];
/// The names that are given to the homework itself, when there is only one task.
const HOMEWORK_NAMES: [&str; 5] = ["main", "homework", "hw", "solution", "과제"];
/// Words that mark a program as something that the teacher handed out.
const EXAMPLE_WORDS: [&str; 7] =
    ["demo", "example", "lecture", "sample", "skeleton", "template", "예제"];
/// The names of files that a teacher keeps beside the submissions.
const CLASS_MATERIAL: [&str; 6] = ["gradebook", "grades", "license", "marks", "readme", "roster"];
/// A number with more digits than this may be a student id and not a task number.
const MAX_TASK_NUMBER_DIGITS: usize = 2;

/// Returns whether any student could have given a file this name, as with `main.py` or `hw3-2.c`.
pub fn is_generic(name: &str) -> bool {
    let mut numbers = stem(name).split(|c: char| !c.is_ascii_digit());
    let words = words(name);
    !words.is_empty()
        && words.iter().all(|word| GENERIC_WORDS.contains(&word.as_str()))
        && numbers.all(|number| number.len() <= MAX_TASK_NUMBER_DIGITS)
}

/// Returns true for a name such as `main.py` or `hw3.py`, but not for `hw3-2.py`, which is one of
/// several tasks.
pub fn is_typical_homework_name(name: &str) -> bool {
    let stem = stem(name).to_lowercase();
    HOMEWORK_NAMES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()))
}

pub fn is_example(name: &str) -> bool {
    words(name).iter().any(|word| EXAMPLE_WORDS.contains(&word.as_str()))
}

pub fn is_class_material(name: &str) -> bool {
    CLASS_MATERIAL.contains(&stem(name).to_lowercase().as_str())
}

/// Returns the part of a name that could identify a person: `kim` for `Kim_hw3 (1).py` and for
/// `kim-report.pdf`. If there is no such part, it returns the whole stem without a copy number.
pub fn part_identifying_person(name: &str) -> String {
    let name = split_copy_number(name).map_or(name.to_owned(), |(plain, _)| plain);
    let stem = stem(&name).to_lowercase();
    let mut personal = Vec::new();
    let mut follows_generic_word = false;
    for part in stem.split(|c: char| !c.is_alphanumeric()) {
        let is_task_number =
            follows_generic_word && is_number(part) && part.len() <= MAX_TASK_NUMBER_DIGITS;
        follows_generic_word = is_generic(part);
        if !follows_generic_word && !is_task_number {
            personal.push(part);
        }
    }
    if personal.is_empty() { stem.clone() } else { personal.join(" ") }
}

/// Returns true for the name of a test file, such as `test_queens.py`, `QueensTest.java` or
/// `queens.spec.js`.
pub fn is_test(name: &str) -> bool {
    words(name).iter().any(|word| ["test", "tests", "conftest", "spec"].contains(&word.as_str()))
}

/// Splits a file name's stem into lower-case words. A capital letter after a lower-case letter
/// starts a new word.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in stem(name).chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Returns a file name without its folders and its extension, and without a `.txt` that a mail
/// program may have added.
pub fn stem(name: &str) -> &str {
    let name = name.rsplit('/').next().unwrap_or(name);
    let name = name.strip_suffix(".txt").unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Splits `a (1).py` into `a.py` and 1. Browsers and Google Drive number files of the same name in
/// this way.
pub fn split_copy_number(name: &str) -> Option<(String, u64)> {
    split_trailing_number(name, " (", ")").or_else(|| split_trailing_number(name, "(", ")"))
}

/// Removes a number that is enclosed by `before` and `after` from the end of a name's stem. Returns
/// the shortened name and the number.
pub fn split_trailing_number(name: &str, before: &str, after: &str) -> Option<(String, u64)> {
    const MAX_DIGITS: usize = 3;
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let (rest, number) = stem.strip_suffix(after)?.rsplit_once(before)?;
    if rest.is_empty() || number.len() > MAX_DIGITS || !is_number(number) {
        return None;
    }
    Some((format!("{rest}{extension}"), number.parse().ok()?))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
