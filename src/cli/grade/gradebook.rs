//! `--gradebook`: a row for each student.

use std::io;

use serde::Serialize;

use super::records::escape_formula;
use super::standing::Standing;
use crate::text::Lang;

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
    let (best, notes) = (standing.best.as_ref(), standing.notes());
    let notes: Vec<String> = notes.iter().map(|note| note.text(lang)).collect();
    GradebookRow {
        student: escape_formula(&standing.student.name),
        file: best.map(|best| escape_formula(&best.file.display().to_string())).unwrap_or_default(),
        // A program that could not be graded has not earned a 0.
        passed: best.map(|best| best.marked.passed()).or(standing.trouble.is_none().then_some(0)),
        of: sizes,
        fails_at: best.and_then(|best| best.marked.fails_at()),
        search: best.and_then(|best| best.study.kind).map(|kind| kind.into_str()),
        line: best.and_then(|best| best.study.diagnosis.as_ref()?.line()),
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
