//! One printed line: a step, the program's own output, or some of each.

use serde_json::Value;

use strum::VariantArray;

use nqueens_engine::{BoardLine, Reasons};
use nqueens_text::{Message, excerpt, msg};

/// No step is this long, and parsed JSON takes many times the room of its text.
const LONGEST_JSON_LINE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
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
pub fn parse(line: &str) -> Result<(&str, Option<Printed>), Message> {
    let found = if line.trim_start().starts_with('{') {
        json(line)?.map(|printed| ("", printed))
    } else {
        words(line)
    };
    Ok(found.map_or((line, None), |(output, printed)| (output, Some(printed))))
}

/// A `place R C` or `unplace R C` at the end of a line, and what comes before it.
pub fn words(line: &str) -> Option<(&str, Printed)> {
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

/// An error if the line was meant as a step and is none.
fn json(line: &str) -> Result<Option<Printed>, Message> {
    let start = line.as_bytes()[..line.len().min(LONGEST_JSON_LINE)].to_ascii_lowercase();
    let is_meant = match serde_json::from_slice::<Value>(&start) {
        Ok(object) => {
            if let Some(printed) = json_step(&object) {
                return Ok(Some(printed));
            }
            let has = |key: &str| object.get(key).is_some();
            matches!(object["event"].as_str(), Some("place" | "unplace" | "reject"))
                || (has("row") && has("col") && (has("event") || has("step")))
        }
        Err(_) => start
            .split(|byte| !byte.is_ascii_alphabetic())
            .any(|word| matches!(word, b"event" | b"step")),
    };
    if is_meant { Err(msg!("replay.bad-json", text = excerpt(line))) } else { Ok(None) }
}

fn json_step(object: &Value) -> Option<Printed> {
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
