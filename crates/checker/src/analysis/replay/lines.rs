//! Parses one output line, which may hold a step, the program's own output, or both.

use serde_json::Value;

use strum::VariantArray;

use nqueens_engine::{BoardLine, RejectReasons};
use nqueens_text::{Message, excerpt, msg};

/// Only this many bytes of a JSON line are parsed. No step is this long, and parsed JSON takes many
/// times the memory of its text.
const MAX_JSON_LINE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum StepAction {
    Place,
    Unplace,
    Reject(RejectReasons),
    Solution,
    Discard,
}

#[derive(Clone, Copy)]
pub struct PrintedStep {
    pub verb: StepAction,
    pub row: i64,
    pub col: i64,
    /// Whether the step is a JSON line in this tool's own format, which always counts from 0.
    pub is_json: bool,
}

/// Splits a line into the program's own output and the step that ends the line, if any. A prompt or
/// a solution that was printed without a newline shares its line with the next step.
pub fn parse(line: &str) -> Result<(&str, Option<PrintedStep>), Message> {
    let found = if line.trim_start().starts_with('{') {
        parse_json_line(line)?.map(|printed| ("", printed))
    } else {
        parse_text_step(line)
    };
    Ok(found.map_or((line, None), |(output, printed)| (output, Some(printed))))
}

/// Parses a `place R C` or `unplace R C` at the end of a line. Also returns the text before it.
pub fn parse_text_step(line: &str) -> Option<(&str, PrintedStep)> {
    let is_separator = |c: char| c.is_whitespace() || ",;:()[]\"".contains(c);
    let (rest, col) = split_last_number(line.trim_end_matches(is_separator))?;
    let (rest, row) = split_last_number(rest.trim_end_matches(is_separator))?;
    let rest = rest.trim_end_matches(is_separator);
    let output = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let verb = match &rest[output.len()..] {
        word if word.eq_ignore_ascii_case("place") => StepAction::Place,
        word if word.eq_ignore_ascii_case("unplace") => StepAction::Unplace,
        _ => return None,
    };
    // A line such as "cannot place 2 3" is a remark, not a step.
    let is_remark = output.trim_end().ends_with(|c: char| c.is_ascii_alphabetic() && c != 'Q');
    if is_remark {
        return None;
    }
    Some((output.trim_start_matches('"'), PrintedStep { verb, row, col, is_json: false }))
}

fn split_last_number(text: &str) -> Option<(&str, i64)> {
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let before = before.strip_suffix('-').unwrap_or(before);
    Some((before, text[before.len()..].parse().ok()?))
}

/// Parses a line of JSON. Returns an error if the line looks like a step but is not a valid one.
fn parse_json_line(line: &str) -> Result<Option<PrintedStep>, Message> {
    let start = line.as_bytes()[..line.len().min(MAX_JSON_LINE_BYTES)].to_ascii_lowercase();
    let looks_like_step = match serde_json::from_slice::<Value>(&start) {
        Ok(object) => {
            if let Some(printed) = step_from_json(&object) {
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
    if looks_like_step { Err(msg!("replay.bad-json", text = excerpt(line))) } else { Ok(None) }
}

fn step_from_json(object: &Value) -> Option<PrintedStep> {
    let verb = match object.get("event")?.as_str()? {
        "place" => StepAction::Place,
        "unplace" => StepAction::Unplace,
        "reject" => {
            let is_rejected_by = |name: &str| {
                object["by"].as_array().is_some_and(|names| names.iter().any(|given| given == name))
            };
            let lines =
                BoardLine::VARIANTS.iter().copied().fold(RejectReasons::NONE, |reasons, line| {
                    reasons.with(line, is_rejected_by(line.into_str()))
                });
            StepAction::Reject(if is_rejected_by("blocked") {
                RejectReasons::BLOCKED
            } else {
                lines
            })
        }
        "solution" => StepAction::Solution,
        "discard" => StepAction::Discard,
        _ => return None,
    };
    let coordinate = |name: &str| {
        if matches!(verb, StepAction::Solution | StepAction::Discard) {
            Some(0)
        } else {
            object[name].as_i64()
        }
    };
    Some(PrintedStep { verb, row: coordinate("row")?, col: coordinate("col")?, is_json: true })
}
