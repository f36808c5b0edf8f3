//! A starter is a listing whose key lines are left for the student to write. It compiles and runs
//! unchanged, but finds no solutions.

use super::listing::{CodeLanguage, Listing, SourceLine};
use super::{Lang, msg, names, wrap_plain};
use nqueens_engine::Search;

/// The anchors of the assignments whose values the student must write.
const VALUE_ANCHORS: [&str; 2] = ["rising", "falling"];
/// The anchors of the statements that the student must write.
const STATEMENT_ANCHORS: [&str; 4] = ["choose", "place", "recurse", "undo"];
/// The anchors of the conditions that have their own hint. Other conditions share a general hint.
#[rustfmt::skip]
const CONDITION_ANCHORS: [&str; 8] = [
    "test-straight", "test-rising", "test-falling", "test-square", "test-same", "test-gap",
    "end-test", "base-test",
];
const COMMENT_WIDTH: usize = 76;
const BLANK_CONDITION: &str = "if (false)";
const BLANK_PYTHON_CONDITION: &str = "if False:";

/// Returns the source code of the starter for a search.
pub fn generate_starter_program(
    search: &Search,
    code: CodeLanguage,
    lang: Lang,
    base: usize,
) -> String {
    let listing = Listing::new(search, code, lang);
    let lang = code.comment_language(lang);
    let comment = |margin: &str, text: &str| format!("{margin}{} {text}\n", code.comment_marker());
    let mut program: String = wrap_plain(lang.get("starter.about"), COMMENT_WIDTH)
        .iter()
        .map(|line| comment("", line))
        .collect();
    let level = names::board_line_name(search.order.level_line_kind());
    let choice = names::board_line_name(search.order.choice_line_kind());
    for (line, text) in listing.lines().iter().zip(listing.program_text(base).lines()) {
        let margin = &text[..text.len() - text.trim_start().len()];
        match hint_and_placeholder(line, code) {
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

/// Returns whether a student's source still has a TODO comment or the starter's opening comment.
pub fn has_starter_comments(source: &str) -> bool {
    let has_opening =
        |lang: Lang| source.contains(&wrap_plain(lang.get("starter.about"), COMMENT_WIDTH)[0]);
    source.contains(" TODO ") || Lang::all().into_iter().any(has_opening)
}

/// Returns whether a student's source is a starter in which almost nothing has been filled in.
pub fn is_mostly_unwritten(source: &str) -> bool {
    const MIN_UNWRITTEN_CONDITIONS: usize = 3;
    placeholder_condition_lines(source).len() >= MIN_UNWRITTEN_CONDITIONS
}

/// Returns the numbers of the lines in a student's source that still hold a starter's placeholder
/// conditions.
pub fn placeholder_condition_lines(source: &str) -> Vec<usize> {
    let lines: Vec<&str> = source.lines().map(str::trim).collect();
    let mut line_numbers = Vec::new();
    for (number, pair) in (2..).zip(lines.windows(2)) {
        let follows_todo = pair[0].contains(" TODO ");
        let is_placeholder =
            pair[1].starts_with(BLANK_CONDITION) || pair[1].starts_with(BLANK_PYTHON_CONDITION);
        if follows_todo && is_placeholder {
            line_numbers.push(number);
        }
    }
    line_numbers
}

/// Returns the name of a line's hint and the placeholder code that replaces the line, or `None` if
/// the starter keeps the line.
fn hint_and_placeholder(line: &SourceLine, code: CodeLanguage) -> Option<(&'static str, String)> {
    let anchor = line.anchor()?;
    let text = line.text.trim();
    let is_python = code == CodeLanguage::Python;
    let is_condition = CONDITION_ANCHORS.contains(&anchor) || anchor.starts_with("test-");
    if is_condition && text.starts_with("if ") {
        let brace = if text.ends_with('{') { " {" } else { "" };
        let condition = if is_python { BLANK_PYTHON_CONDITION } else { BLANK_CONDITION };
        let hint = if CONDITION_ANCHORS.contains(&anchor) { anchor } else { "test" };
        Some((hint, format!("{condition}{brace}")))
    } else if VALUE_ANCHORS.contains(&anchor) {
        let (variable, _) = text.split_once(" = ")?;
        let semicolon = if is_python { "" } else { ";" };
        Some((anchor, format!("{variable} = 0{semicolon}")))
    } else if STATEMENT_ANCHORS.contains(&anchor) {
        let empty_statement = if is_python { "pass" } else { ";" };
        Some((anchor, empty_statement.to_owned()))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_starter_that_was_handed_out_earlier_is_still_recognized() {
        for opening in [
            "# Write the lines marked TODO, in place of each false, 0 or empty statement.",
            "# TODO가 붙은 false, 0, 빈 문장을 채우세요. 그런 다음 확인합니다: nqueens run",
        ] {
            assert!(has_starter_comments(opening), "{opening}");
        }
    }
}
