//! Parses the names that course sites give to submitted files.

mod canvas;
mod name;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use name::{CourseSite, SubmissionName};

use super::file_names::is_number;

/// The name of Brightspace's own list of the files in a download.
pub const BRIGHTSPACE_INDEX: &str = "index.html";

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Parses the names of all the entries of one folder. An ordinary name can look like a Canvas name,
/// so in a folder that may belong to one student, Canvas names count only if most entries have one.
pub fn parse_submission_names<'a>(
    names: &[&'a str],
    may_be_student_folder: bool,
) -> BTreeMap<&'a str, SubmissionName> {
    let mut found = canvas::parse_submission_names(names, may_be_student_folder);
    let title = blackboard_title(names);
    for &name in names {
        if let Some(parsed) = parse_moodle(name)
            .or_else(|| parse_blackboard(name, &title))
            .or_else(|| parse_brightspace(name))
        {
            found.insert(name, parsed);
        }
    }
    found
}

/// Parses `Full Name_123_assignsubmission_file_`, which Moodle uses as a folder name or as a prefix
/// of the original file name. A submission from Moodle's default group has no id number.
fn parse_moodle(name: &str) -> Option<SubmissionName> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
    let original_name = rest.split_once('_').map_or("", |(_, own)| own);
    let mut parsed = SubmissionName::new(CourseSite::Moodle, student, id, original_name);
    if !id.is_empty() {
        // Moodle splits a feedback file's path at underscores, and reads the second part as the id.
        let student = student.replace('_', " ");
        parsed.feedback_name = Some(format!("{student}_{id}_assignsubmission_file_/feedback.html"));
    }
    Some(parsed)
}

/// Parses `Title_username_attempt_2024-09-24-21-26-00_main.py`. Blackboard's receipt for the
/// attempt has `.txt` after the time.
fn parse_blackboard(name: &str, title: &str) -> Option<SubmissionName> {
    const TIME_LENGTH: usize = "2024-09-24-21-26-00".len();
    let (who, rest) = name.split_once("_attempt_")?;
    let (time, original_name) = rest.split_at_checked(TIME_LENGTH)?;
    let upload = time.replace('-', "").parse().ok()?;
    let username = match who.strip_prefix(title) {
        Some(username) if !title.is_empty() => username,
        _ => who.rsplit_once('_')?.1,
    };
    let original_name = original_name.strip_prefix('_').unwrap_or_default();
    Some(SubmissionName {
        upload,
        ..SubmissionName::new(CourseSite::Blackboard, username, username, original_name)
    })
}

/// Finds the assignment's title as the longest prefix, up to an underscore, that all the Blackboard
/// names share. This is needed because both a title and a username may contain underscores.
fn blackboard_title(names: &[&str]) -> String {
    let starts: Vec<&str> =
        names.iter().filter_map(|name| Some(name.split_once("_attempt_")?.0)).collect();
    let Some(first) = starts.first() else { return String::new() };
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = titles.find(|title| starts.iter().all(|start| start.starts_with(title)));
    shared.unwrap_or_default().to_owned()
}

/// Parses `397063-2557369 - Ann Lee - Sep 24, 2024 926 PM`, which Brightspace uses as a folder name
/// or with ` - main.py` after it.
fn parse_brightspace(name: &str) -> Option<SubmissionName> {
    let mut parts = name.splitn(4, " - ");
    let (id, _) = parts.next()?.split_once('-').filter(|(a, b)| is_number(a) && is_number(b))?;
    let student = parts.next()?;
    // Attempts with dates that cannot be read are all kept, as separate programs.
    let upload = brightspace_time(parts.next()?).unwrap_or(0);
    let original_name = parts.next().unwrap_or_default();
    Some(SubmissionName {
        upload,
        ..SubmissionName::new(CourseSite::Brightspace, student, id, original_name)
    })
}

/// Converts a Brightspace date into a number that is larger for a later time. The day may come
/// before or after the month.
fn brightspace_time(text: &str) -> Option<u64> {
    const NOON: u64 = 1200;
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let month = MONTHS.iter().position(|month| words.iter().any(|word| word.starts_with(month)))?;
    let numbers: Vec<u64> =
        words.iter().flat_map(|word| word.replace([':', '_'], "").parse()).collect();
    let [day, year, mut clock] = numbers[..] else { return None };
    match words.last().copied() {
        Some("am") => clock %= NOON,
        Some("pm") => clock = clock % NOON + NOON,
        _ => {}
    }
    format!("{year:04}{month:02}{day:02}{clock:04}").parse().ok()
}
