//! One printed line: a step, the program's own output, or some of each.

use serde_json::Value;

use strum::VariantArray;

use crate::engine::{BoardLine, Reasons};

#[derive(Clone, Copy)]
pub enum Verb {
    Place,
    Unplace,
    Reject(Reasons),
    Solution,
    Discard,
}

#[derive(Clone, Copy)]
pub struct Printed {
    pub verb: Verb,
    pub row: i64,
    pub col: i64,
    /// Our own JSON lines, which always count from 0.
    pub is_json: bool,
}

/// The output on a line, and the step that ends it if there is one. A prompt or a solution that
/// was printed with no newline has the next step on its line.
pub fn parse(line: &str) -> (&str, Option<Printed>) {
    let found = if line.trim_start().starts_with('{') {
        json(line).map(|printed| ("", printed))
    } else {
        words(line)
    };
    found.map_or((line, None), |(output, printed)| (output, Some(printed)))
}

fn words(line: &str) -> Option<(&str, Printed)> {
    let is_gap = |c: char| c.is_whitespace() || ",;:()[]\"".contains(c);
    let (rest, col) = last_number(line.trim_end_matches(is_gap))?;
    let (rest, row) = last_number(rest.trim_end_matches(is_gap))?;
    let rest = rest.trim_end_matches(is_gap);
    let output = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let verb = match &rest[output.len()..] {
        word if word.eq_ignore_ascii_case("place") => Verb::Place,
        word if word.eq_ignore_ascii_case("unplace") => Verb::Unplace,
        _ => return None,
    };
    // "cannot place 2 3" is a remark, and no step.
    let is_remark = output.trim_end().ends_with(|c: char| c.is_ascii_alphabetic() && c != 'Q');
    (!is_remark)
        .then_some((output.trim_start_matches('"'), Printed { verb, row, col, is_json: false }))
}

fn last_number(text: &str) -> Option<(&str, i64)> {
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let before = before.strip_suffix('-').unwrap_or(before);
    Some((before, text[before.len()..].parse().ok()?))
}

fn json(line: &str) -> Option<Printed> {
    let object: Value = serde_json::from_str(&line.to_ascii_lowercase()).ok()?;
    let verb = match object.get("event")?.as_str()? {
        "place" => Verb::Place,
        "unplace" => Verb::Unplace,
        "reject" => {
            let by = |name: &str| {
                object["by"].as_array().is_some_and(|names| names.iter().any(|given| given == name))
            };
            let lines = BoardLine::VARIANTS
                .iter()
                .copied()
                .fold(Reasons::NONE, |reasons, line| reasons.with(line, by(line.into_str())));
            Verb::Reject(if by("blocked") { Reasons::BLOCKED } else { lines })
        }
        "solution" => Verb::Solution,
        "discard" => Verb::Discard,
        _ => return None,
    };
    let coordinate = |name: &str| {
        if matches!(verb, Verb::Solution | Verb::Discard) { Some(0) } else { object[name].as_i64() }
    };
    Some(Printed { verb, row: coordinate("row")?, col: coordinate("col")?, is_json: true })
}
