//! Prints the verdicts on standard output, as a table or as one record for each N.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::{json, table};
use nqueens_checker::grading::gradebook::escape_formula;
use nqueens_checker::runner::{SizeResult, SizeResults};
use nqueens_text::{Lang, Message, to_printable};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum GradeFormat {
    Table,
    Jsonl,
    Csv,
}

#[derive(Serialize)]
struct GradeRecord {
    file: String,
    n: usize,
    seconds: Option<f64>,
    verdict: &'static str,
    built_in: Option<usize>,
    note: Option<String>,
}

pub struct RecordWriter {
    format: GradeFormat,
    lang: Lang,
    /// The rows of the table. They are kept until the end, when the column widths are known.
    rows: Vec<Vec<String>>,
    has_begun: bool,
}

impl RecordWriter {
    pub fn new(format: GradeFormat, lang: Lang) -> RecordWriter {
        let headings = ["file", "verdict", "fails-at", "slowest", "note"];
        let headings = headings.map(|name| lang.get(&format!("column.{name}")).to_owned());
        RecordWriter { format, lang, rows: vec![headings.to_vec()], has_begun: false }
    }

    pub fn write_program_result(
        &mut self,
        out: &mut impl Write,
        file: &str,
        marks: &SizeResults,
    ) -> io::Result<()> {
        match self.format {
            GradeFormat::Table => self.rows.push(table_row(file, marks, self.lang)),
            GradeFormat::Jsonl => {
                for mark in marks.iter() {
                    json::write_json_line(
                        out,
                        &to_grade_record(file, mark, self.lang, to_printable),
                    )?;
                }
            }
            GradeFormat::Csv => write_csv(out, file, marks, !self.has_begun, self.lang)?,
        }
        self.has_begun = true;
        out.flush()
    }

    /// Adds a row for a quiz result. Returns false if the format is not a table, because the other
    /// formats cannot hold a quiz result.
    pub fn try_add_quiz_row(&mut self, file: &str, summary: &Message) -> bool {
        if self.format != GradeFormat::Table {
            return false;
        }
        let label = self.lang.get("status.quiz");
        let summary = summary.text(self.lang);
        self.rows.push(vec![to_printable(file), label.into(), "-".into(), "-".into(), summary]);
        true
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if self.rows.len() > 1 {
            table::write(out, &self.rows, |column| !(2..4).contains(&column))?;
        }
        out.flush()
    }
}

fn table_row(file: &str, marks: &SizeResults, lang: Lang) -> Vec<String> {
    let slowest = marks.iter().filter_map(|mark| mark.seconds).reduce(f64::max);
    vec![
        to_printable(file),
        marks.verdict().text(lang),
        marks.first_failing_size().map_or("-".to_owned(), |n| n.to_string()),
        slowest.map_or("-".to_owned(), |seconds| format!("{seconds:.2} s")),
        marks.note().map(|note| note.text(lang)).unwrap_or_default(),
    ]
}

fn to_grade_record(
    file: &str,
    mark: &SizeResult,
    lang: Lang,
    as_text: fn(&str) -> String,
) -> GradeRecord {
    GradeRecord {
        file: as_text(file),
        n: mark.n,
        seconds: mark.seconds,
        verdict: mark.verdict.into_str(),
        built_in: mark.hard_coded_n,
        note: mark.note.as_ref().map(|note| as_text(&note.text(lang))),
    }
}

fn write_csv(
    out: &mut impl Write,
    file: &str,
    marks: &SizeResults,
    is_first: bool,
    lang: Lang,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(is_first).from_writer(out);
    for mark in marks.iter() {
        writer.serialize(to_grade_record(file, mark, lang, escape_formula))?;
    }
    writer.flush()
}
