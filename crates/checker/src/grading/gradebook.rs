//! Builds the gradebook, which has a row for each student.

use std::io;

use serde::Serialize;

use super::student_result::StudentResult;
use nqueens_text::{Lang, Message, PlaceholderValue, msg, to_printable};

/// Without a byte order mark, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A warning about possible duplicates in the gradebook names at most this many other rows.
const MAX_NAMED_ROWS: usize = 3;

#[derive(Clone, Serialize)]
pub struct Row {
    student: String,
    file: String,
    pub passed: Option<usize>,
    of: usize,
    fails_at: Option<usize>,
    search: Option<&'static str>,
    line: Option<usize>,
    note: String,
    quiz: Option<usize>,
    id: String,
    #[serde(skip)]
    likely_person: String,
    #[serde(skip)]
    has_program: bool,
}

impl Row {
    /// Builds a student's row. `sizes` is the number of board sizes that were graded.
    pub fn new(result: &StudentResult, sizes: usize, lang: Lang) -> Row {
        let homework = result.homework.as_ref();
        let diagnosis = homework.map(|homework| &homework.diagnosis);
        let examination = diagnosis.and_then(|diagnosis| diagnosis.examined_run());
        let mut notes: Vec<Message> = Vec::new();
        for reason in &result.reasons_to_withhold {
            notes.push(msg!("withheld.because", why = reason.clone()));
        }
        if let Some(marks) = diagnosis.map(|diagnosis| &diagnosis.marks) {
            if result.mark().is_none() {
                notes.push(msg!("withheld.passed", passed = marks.passed_count(), of = sizes));
            }
            if let Some(note) = marks.note() {
                notes.push(match marks.first_failure() {
                    Some(_) => {
                        msg!("check.verdict", verdict = marks.verdict(), what = note.clone())
                    }
                    None => note.clone(),
                });
            }
        }
        notes.extend(result.remarks.iter().cloned());
        if let Some(examination) = examination
            && examination.suspect_line().is_some()
            && examination.help.fix().is_none()
        {
            notes.push(msg!("grade.line-shows"));
        }
        let notes: Vec<String> =
            notes.iter().map(|note| result.with_original_name(&note.text(lang))).collect();
        Row {
            student: escape_formula(&result.student.name),
            file: homework
                .map(|homework| escape_formula(&homework.file.display().to_string()))
                .unwrap_or_default(),
            passed: result.mark(),
            of: sizes,
            fails_at: diagnosis.and_then(|diagnosis| diagnosis.marks.first_failing_size()),
            search: diagnosis
                .and_then(|diagnosis| diagnosis.search.kind)
                .map(|kind| kind.into_str()),
            line: examination.and_then(|examination| examination.suspect_line()),
            note: escape_formula(&notes.join("; ")),
            quiz: result.quiz.map(|quiz| quiz.right),
            id: escape_formula(&result.student.id),
            likely_person: result.student.likely_person.clone(),
            has_program: result.has_program(),
        }
    }
}

/// Adds a warning to rows that may belong to the same student, such as those of `kim.py` and
/// `kim (1).py`. If their marks differ, both marks are withheld. A row with no program does not
/// cause another row's mark to be withheld.
pub fn flag_possible_duplicates(rows: &mut [Row], lang: Lang) {
    let original = rows.to_vec();
    for row in rows {
        let is_similar =
            |other: &&Row| other.likely_person == row.likely_person && other.student != row.student;
        let similar: Vec<&Row> = original.iter().filter(is_similar).collect();
        if similar.is_empty() {
            continue;
        }
        let names = similar.iter().take(MAX_NAMED_ROWS).map(|other| other.student.as_str());
        let warning = msg!("withheld.same-student", others = PlaceholderValue::list(names));
        let is_contradicted =
            similar.iter().any(|other| other.has_program && other.passed != row.passed);
        let mut notes = Vec::new();
        if is_contradicted && let Some(passed) = row.passed.take() {
            notes.push(msg!("withheld.because", why = warning).text(lang));
            if row.has_program {
                notes.push(msg!("withheld.passed", passed = passed, of = row.of).text(lang));
            }
            notes.push(row.note.clone());
        } else {
            notes.push(row.note.clone());
            notes.push(warning.text(lang));
        }
        notes.retain(|note| !note.is_empty());
        row.note = escape_formula(&notes.join("; "));
    }
}

pub fn to_csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        writer.serialize(row)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// Puts an apostrophe before text that starts like a formula, because a spreadsheet would otherwise
/// run it.
pub fn escape_formula(text: &str) -> String {
    let text = to_printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
