//! Recognizes Canvas's file names. Canvas names a file `name_USER_ATTACHMENT_main.py`, with `LATE_`
//! before the two numbers if the file is late.
//!
//! `hw_3_20201111_kim.py` has that form too, and reading it as a Canvas name would merge everyone
//! who did homework 3. So the files with one user id count only if they could all be one student's.

use std::collections::{BTreeMap, BTreeSet};

use super::name::{CourseSite, SubmissionName};
use crate::analysis::program::Language;
use crate::grading::file_names::{self, is_generic, is_number};

/// A folder is taken to be a Canvas download for certain if most of its entries have Canvas names,
/// and those names belong to at least this many students.
const STUDENTS_FOR_CERTAINTY: usize = 3;
/// The attachment numbers of files that are uploaded together differ by less than this.
const MAX_UPLOAD_GAP: u64 = 1_000;
/// A number with fewer digits than this is more likely a week or a task number than a user id.
const MIN_USER_ID_DIGITS: usize = 3;
/// The file names that Canvas uses for a text entry or a link. These files have no attachment
/// number.
const TEXT_ENTRY_NAMES: [&str; 2] = ["text.html", "link.html"];

type UserFiles<'a> = Vec<(&'a str, SubmissionName)>;

pub fn parse_submission_names<'a>(
    names: &[&'a str],
    needs_certainty: bool,
) -> BTreeMap<&'a str, SubmissionName> {
    let mut by_user: BTreeMap<String, UserFiles> = BTreeMap::new();
    let mut attachment_counts: BTreeMap<u64, usize> = BTreeMap::new();
    for &name in names {
        let Some(parsed) = parse(name) else { continue };
        *attachment_counts.entry(parsed.upload).or_default() += 1;
        by_user.entry(parsed.id.clone()).or_default().push((name, parsed));
    }
    let has_own_attachment =
        |file: &SubmissionName| file.upload == 0 || attachment_counts[&file.upload] == 1;
    let mut users: Vec<UserFiles> = by_user.into_values().collect();
    users.retain(|files| {
        could_belong_to_one_user(files) && files.iter().all(|(_, file)| has_own_attachment(file))
    });

    let students: BTreeSet<&str> = users.iter().map(|files| files[0].1.student.as_str()).collect();
    let student_count = students.len();
    let file_count: usize = users.iter().map(Vec::len).sum();
    let is_certain = student_count >= STUDENTS_FOR_CERTAINTY && 2 * file_count > names.len();
    if !is_certain {
        users.retain(|files| !needs_certainty && looks_like_one_submission(files, student_count));
        for (_, file) in users.iter_mut().flatten() {
            file.is_certain = false;
        }
    }
    users.iter_mut().for_each(remove_version_numbers);
    users.into_iter().flatten().collect()
}

fn parse(name: &str) -> Option<SubmissionName> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_late = |part: &str| part.eq_ignore_ascii_case("late");
    let anon_at = if is_late(parts[0]) { 1 } else { 0 };
    let is_anonymous = parts.get(anon_at) == Some(&"anon");
    let id_at = if is_anonymous { anon_at + 1 } else { user_id_position(&parts)? };
    let id = *parts.get(id_at)?;
    let (last, before) = parts[..id_at].split_last()?;
    let student = if is_anonymous {
        format!("anon_{id}")
    } else if is_late(last) {
        before.join("_")
    } else {
        parts[..id_at].join("_")
    };
    let rest = &parts[id_at + 1..];
    if let [entry] = rest
        && TEXT_ENTRY_NAMES.contains(entry)
    {
        return Some(SubmissionName::new(CourseSite::Canvas, &student, id, entry));
    }
    let (attachment, original_name) = rest.split_first()?;
    if !is_id(attachment) || original_name.is_empty() {
        return None;
    }
    // In an uploaded feedback file's name, Canvas reads the first two numbers between underscores
    // as the user and the attachment.
    let who =
        if is_anonymous { student.clone() } else { format!("{}_{id}", student.replace('_', "")) };
    Some(SubmissionName {
        upload: attachment.parse().ok()?,
        feedback_name: Some(format!("{who}_{attachment}_feedback.html")),
        ..SubmissionName::new(CourseSite::Canvas, &student, id, &original_name.join("_"))
    })
}

/// Returns the index of the user id among the parts of a name. The id is the first number, unless
/// that number ends a group's name, as in `team_1_101_9001_main.py`.
fn user_id_position(parts: &[&str]) -> Option<usize> {
    const MAX_GROUP_NUMBER_DIGITS: usize = 2;
    let first = (1..parts.len()).find(|&at| is_number(parts[at]))?;
    let user = match &parts[first..] {
        [_, late, ..] if late.eq_ignore_ascii_case("late") => first + 2,
        [group, user, next, ..]
            if group.len() <= MAX_GROUP_NUMBER_DIGITS
                && user.len() > group.len()
                && is_id(user)
                && (is_id(next) || TEXT_ENTRY_NAMES.contains(next)) =>
        {
            first + 1
        }
        _ => first,
    };
    if is_id(parts.get(user)?) { Some(user) } else { None }
}

fn is_id(text: &str) -> bool {
    is_number(text) && !text.starts_with('0')
}

/// Returns whether these files could be one user's: they all carry the same student name, that name
/// is not a task's name, and no two files have the same original name.
fn could_belong_to_one_user(files: &UserFiles) -> bool {
    let student = &files[0].1.student;
    let is_group = student.ends_with(|c: char| c.is_ascii_digit()) && student.contains('_');
    let own_names: BTreeSet<&str> =
        files.iter().map(|(_, file)| file.original_name.as_str()).collect();
    files.iter().all(|(_, file)| file.student == *student)
        && own_names.len() == files.len()
        && (is_group || !is_generic(student))
}

/// Decides whether the files with one user id are one student's submission, in a folder with only
/// one or two user ids. If there is only one id and two programs have different non-generic names,
/// the answer is no, because the programs may be named after two students.
fn looks_like_one_submission(files: &UserFiles, student_count: usize) -> bool {
    if files.len() > 1 && files[0].1.id.len() < MIN_USER_ID_DIGITS {
        return false;
    }
    if student_count > 1 {
        return true;
    }
    let own_names = files.iter().map(|(_, file)| file.original_name.as_str());
    let programs =
        own_names.filter(|name| Language::of(name.as_ref()).is_some() || name.ends_with(".zip"));
    let unusual: BTreeSet<Vec<String>> =
        programs.filter(|name| !is_generic(name)).map(file_names::words).collect();
    let uploads = || files.iter().map(|(_, file)| file.upload).filter(|&upload| upload > 0);
    let spread = uploads().max().unwrap_or(0) - uploads().min().unwrap_or(0);
    let is_resubmission = files
        .iter()
        .any(|(_, file)| file_names::split_trailing_number(&file.original_name, "-", "").is_some());
    unusual.len() <= 1 && (spread < MAX_UPLOAD_GAP || is_resubmission)
}

/// Canvas renames a second upload of `main.py` to `main-1.py`, and this function undoes that. But
/// `hw3-1.py` and `hw3-2.py`, with no `hw3.py` beside them, are the student's own names for two
/// tasks.
fn remove_version_numbers(files: &mut UserFiles) {
    let names: Vec<String> = files.iter().map(|(_, file)| file.original_name.clone()).collect();
    let plain =
        |name: &str| file_names::split_trailing_number(name, "-", "").map(|(plain, _)| plain);
    for (_, file) in files {
        let Some(original) = plain(&file.original_name) else { continue };
        let numbered = names.iter().filter(|name| plain(name).as_ref() == Some(&original)).count();
        if numbered == 1 || names.contains(&original) {
            file.original_name = original;
            file.is_renumbered = true;
        }
    }
}
