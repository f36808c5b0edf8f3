//! A listing with its key lines left to write. It compiles and runs as it is, and finds nothing.

use super::listing::{Code, Listing, SourceLine};
use super::{Lang, msg, names, wrap_plain};
use nqueens_engine::Search;

/// The anchors of the lines that are left to write, apart from the tests.
const VALUES: [&str; 2] = ["rising", "falling"];
const STATEMENTS: [&str; 4] = ["choose", "place", "recurse", "undo"];
/// The tests that have a hint of their own.
#[rustfmt::skip]
const CONDITIONS: [&str; 8] = [
    "test-straight", "test-rising", "test-falling", "test-square", "test-same", "test-gap",
    "end-test", "base-test",
];
const COMMENT_WIDTH: usize = 76;
const BLANK_TEST: &str = "if (false)";
const BLANK_PYTHON_TEST: &str = "if False:";

pub fn program(search: &Search, code: Code, lang: Lang, base: usize) -> String {
    let (listing, lang) = (Listing::new(search, code, lang), code.comment_language(lang));
    let comment = |margin: &str, text: &str| format!("{margin}{} {text}\n", code.comment());
    let mut program: String = wrap_plain(lang.get("starter.about"), COMMENT_WIDTH)
        .iter()
        .map(|line| comment("", line))
        .collect();
    let (level, choice) =
        (names::line(search.order.level_line()), names::line(search.order.choice_line()));
    for (line, text) in listing.lines().iter().zip(listing.program(base).lines()) {
        let margin = &text[..text.len() - text.trim_start().len()];
        match blank(line, code) {
            Some((hint, blank)) => {
                let hint =
                    msg!(format!("starter.{hint}"), level = level.clone(), choice = choice.clone());
                program += &comment(margin, &format!("TODO {}", hint.text(lang)));
                program += &format!("{margin}{blank}\n");
            }
            None => program += &format!("{text}\n"),
        }
    }
    program
}

/// Whether a student's `source` has a TODO comment or the opening comment of a starter.
pub fn has_comments_of_starter(source: &str) -> bool {
    let has_opening =
        |lang: Lang| source.contains(&wrap_plain(lang.get("starter.about"), COMMENT_WIDTH)[0]);
    source.contains(" TODO ") || Lang::all().into_iter().any(has_opening)
}

/// Whether a student's `source` is a starter that has hardly been started.
pub fn is_blank(source: &str) -> bool {
    const UNWRITTEN_TESTS: usize = 3;
    unwritten_tests(source).len() >= UNWRITTEN_TESTS
}

/// The numbers of the lines in a student's `source` that are still a starter's empty tests.
pub fn unwritten_tests(source: &str) -> Vec<usize> {
    let lines: Vec<&str> = source.lines().map(str::trim).collect();
    let is_blank = |pair: &[&str]| {
        pair[0].contains(" TODO ")
            && (pair[1].starts_with(BLANK_TEST) || pair[1].starts_with(BLANK_PYTHON_TEST))
    };
    (2..).zip(lines.windows(2)).filter(|(_, pair)| is_blank(pair)).map(|(line, _)| line).collect()
}

/// The name of a line's hint, and what stands in for the line.
fn blank(line: &SourceLine, code: Code) -> Option<(&'static str, String)> {
    let (anchor, text, is_python) = (line.anchor()?, line.text.trim(), code == Code::Python);
    let is_test = CONDITIONS.contains(&anchor) || anchor.starts_with("test-");
    if is_test && text.starts_with("if ") {
        let brace = if text.ends_with('{') { " {" } else { "" };
        let blank = format!("{}{brace}", if is_python { BLANK_PYTHON_TEST } else { BLANK_TEST });
        Some((if CONDITIONS.contains(&anchor) { anchor } else { "test" }, blank))
    } else if VALUES.contains(&anchor) {
        Some((
            anchor,
            format!("{} = 0{}", text.split_once(" = ")?.0, if is_python { "" } else { ";" }),
        ))
    } else if STATEMENTS.contains(&anchor) {
        Some((anchor, if is_python { "pass" } else { ";" }.to_owned()))
    } else {
        None
    }
}
