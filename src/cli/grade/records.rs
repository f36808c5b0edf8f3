//! The marks on standard output: a table, or data for each N.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::{json, table};
use nqueens_checker::grading::gradebook::escape_formula;
use nqueens_checker::grading::{Mark, Marks};
use nqueens_text::{Lang, Message, printable};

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
    /// A table is written at the end, when its widths are known.
    rows: Vec<Vec<String>>,
    has_begun: bool,
}

impl RecordWriter {
    pub fn new(format: GradeFormat, lang: Lang) -> RecordWriter {
        let headings = ["file", "verdict", "fails-at", "slowest", "note"];
        let headings = headings.map(|name| lang.get(&format!("column.{name}")).to_owned());
        RecordWriter { format, lang, rows: vec![headings.to_vec()], has_begun: false }
    }

    pub fn program(&mut self, out: &mut impl Write, file: &str, marked: &Marks) -> io::Result<()> {
        match self.format {
            GradeFormat::Table => self.rows.push(row(file, marked, self.lang)),
            GradeFormat::Jsonl => {
                for mark in &marked.marks {
                    json::write_line(out, &record(file, mark, self.lang, printable))?;
                }
            }
            GradeFormat::Csv => write_csv(out, file, &marked.marks, !self.has_begun, self.lang)?,
        }
        self.has_begun = true;
        out.flush()
    }

    /// Only the table has a place for it. Says whether it was taken.
    pub fn quiz(&mut self, file: &str, summary: &Message) -> bool {
        let (word, summary) = (self.lang.get("status.quiz"), summary.text(self.lang));
        if self.format == GradeFormat::Table {
            self.rows.push(vec![printable(file), word.into(), "-".into(), "-".into(), summary]);
        }
        self.format == GradeFormat::Table
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if self.rows.len() > 1 {
            table::write(out, &self.rows, |column| !(2..4).contains(&column))?;
        }
        out.flush()
    }
}

fn row(file: &str, marked: &Marks, lang: Lang) -> Vec<String> {
    let slowest = marked.marks.iter().filter_map(|mark| mark.seconds).reduce(f64::max);
    vec![
        printable(file),
        marked.verdict().text(lang),
        marked.fails_at().map_or("-".to_owned(), |n| n.to_string()),
        slowest.map_or("-".to_owned(), |seconds| format!("{seconds:.2} s")),
        marked.note().map(|note| note.text(lang)).unwrap_or_default(),
    ]
}

fn record(file: &str, mark: &Mark, lang: Lang, as_text: fn(&str) -> String) -> GradeRecord {
    GradeRecord {
        file: as_text(file),
        n: mark.n,
        seconds: mark.seconds,
        verdict: mark.verdict.into_str(),
        built_in: mark.built_in,
        note: mark.note.as_ref().map(|note| as_text(&note.text(lang))),
    }
}

fn write_csv(
    out: &mut impl Write,
    file: &str,
    marks: &[Mark],
    is_first: bool,
    lang: Lang,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(is_first).from_writer(out);
    for mark in marks {
        writer.serialize(record(file, mark, lang, escape_formula))?;
    }
    writer.flush()
}
