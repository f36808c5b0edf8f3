//! `--gradebook`: a row for each student.

use std::io;

use serde::Serialize;

use super::records::escape_formula;
use super::standing::Standing;
use crate::text::{Lang, msg};

/// Without it, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Serialize)]
pub struct GradebookRow {
    student: String,
    file: String,
    passed: Option<usize>,
    of: usize,
    fails_at: Option<usize>,
    search: Option<&'static str>,
    line: Option<usize>,
    note: String,
    quiz: Option<usize>,
}

/// `sizes` is how many sizes of board were asked for.
pub fn row(standing: &Standing, sizes: usize, lang: Lang) -> GradebookRow {
    let (best, mut notes) = (standing.best.as_ref(), standing.notes());
    let diagnosis = best.and_then(|best| best.study.diagnosis.as_ref());
    // A program that fails has its cause as the first note.
    if let Some((best, cause)) =
        best.filter(|it| it.marked.failure().is_some()).zip(notes.first_mut())
    {
        *cause = msg!("check.verdict", verdict = best.marked.verdict(), what = cause.clone());
    }
    let is_unmended = diagnosis.is_some_and(|it| it.line().is_some() && it.help.fix().is_none());
    notes.extend(is_unmended.then(|| msg!("grade.line-shows")));
    let notes: Vec<String> = notes.iter().map(|it| standing.own_words(&it.text(lang))).collect();
    GradebookRow {
        student: escape_formula(&standing.student.name),
        file: best.map(|best| escape_formula(&best.file.display().to_string())).unwrap_or_default(),
        // A program that could not be graded has not earned a 0.
        passed: best.map(|best| best.marked.passed()).or(standing.trouble.is_none().then_some(0)),
        of: sizes,
        fails_at: best.and_then(|best| best.marked.fails_at()),
        search: best.and_then(|best| best.study.kind).map(|kind| kind.into_str()),
        line: diagnosis.and_then(|it| it.line()),
        note: escape_formula(&notes.join("; ")),
        quiz: standing.student.quiz.map(|quiz| quiz.right),
    }
}

pub fn bytes(rows: &[GradebookRow]) -> io::Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}
