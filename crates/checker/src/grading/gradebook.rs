//! The gradebook: a row for each student.

use std::io;

use serde::Serialize;

use super::student_result::StudentResult;
use nqueens_text::{Lang, Message, Phrase, msg, printable};

/// Without it, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A note names at most this many other rows.
const MOST_NAMED_ROWS: usize = 3;

#[derive(Serialize)]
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
    unnumbered_name: String,
}

impl Row {
    /// `sizes` is how many sizes of board were asked for.
    pub fn new(result: &StudentResult, sizes: usize, lang: Lang) -> Row {
        let homework = result.homework.as_ref();
        let diagnosis = homework.and_then(|homework| homework.study.diagnosis.as_ref());
        let mut notes: Vec<Message> = Vec::new();
        for reason in &result.reasons_to_withhold {
            notes.push(msg!("withheld.because", why = reason.clone()));
        }
        if let Some(marks) = homework.map(|homework| &homework.marks) {
            if result.mark().is_none() {
                notes.push(msg!("withheld.passed", passed = marks.passed(), of = sizes));
            }
            notes.extend(marks.note().map(|note| match marks.failure() {
                Some(_) => msg!("check.verdict", verdict = marks.verdict(), what = note.clone()),
                None => note.clone(),
            }));
        }
        notes.extend(result.remarks.iter().cloned());
        if diagnosis.is_some_and(|it| it.line().is_some() && it.help.fix().is_none()) {
            notes.push(msg!("grade.line-shows"));
        }
        let notes: Vec<String> =
            notes.iter().map(|note| result.with_own_name(&note.text(lang))).collect();
        Row {
            student: escape_formula(&result.student.name),
            file: homework
                .map(|it| escape_formula(&it.file.display().to_string()))
                .unwrap_or_default(),
            passed: result.mark(),
            of: sizes,
            fails_at: homework.and_then(|homework| homework.marks.fails_at()),
            search: homework.and_then(|homework| homework.study.kind).map(|kind| kind.into_str()),
            line: diagnosis.and_then(|diagnosis| diagnosis.line()),
            note: escape_formula(&notes.join("; ")),
            quiz: result.quiz.map(|quiz| quiz.right),
            id: escape_formula(&result.student.id),
            unnumbered_name: result.student.unnumbered_name.clone(),
        }
    }
}

/// `kim.py` and `kim (1).py` have a row each, but may be one student's. Both rows say so, and if their
/// marks differ, neither can be entered unread.
pub fn flag_possible_duplicates(rows: &mut [Row], lang: Lang) {
    let all: Vec<(String, String, Option<usize>)> = rows
        .iter()
        .map(|row| (row.unnumbered_name.clone(), row.student.clone(), row.passed))
        .collect();
    for row in rows {
        let similar: Vec<_> = all
            .iter()
            .filter(|(name, student, _)| *name == row.unnumbered_name && *student != row.student)
            .collect();
        if similar.is_empty() {
            continue;
        }
        let names = Phrase::list(
            similar.iter().take(MOST_NAMED_ROWS).map(|(_, student, _)| student.as_str()),
        );
        let mut notes = vec![msg!("withheld.same-student", others = names)];
        if let Some(passed) = row.passed
            && similar.iter().any(|&&(_, _, other)| other != Some(passed))
        {
            row.passed = None;
            notes = vec![
                msg!("withheld.because", why = notes.remove(0)),
                msg!("withheld.passed", passed = passed, of = row.of),
            ];
        }
        let mut texts: Vec<String> = notes.iter().map(|note| note.text(lang)).collect();
        if !row.note.is_empty() {
            texts.push(std::mem::take(&mut row.note));
        }
        row.note = escape_formula(&texts.join("; "));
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

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
pub fn escape_formula(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
