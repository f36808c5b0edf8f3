//! `nqueens grade`

mod gather;
mod unzip;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Serialize;

use super::error::CommandError;
use super::program::{self, JudgeArgs};
use super::progress::Progress;
use super::values::sizes;
use super::{json, table};
use crate::runner::{self, Blueprint, BuildError, Stop};
use crate::student::program::{Source, Verdict};
use crate::text::{Lang, Message, msg, printable};
use gather::{Gathered, Submission};

#[derive(clap::Args)]
pub struct GradeArgs {
    /// The sizes of the board, such as 4-10
    #[arg(value_name = "A-B", value_parser = sizes)]
    sizes: RangeInclusive<usize>,
    /// Programs, or folders or zips of them. They run with your rights
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    judging: JudgeArgs,
    #[arg(
        long,
        value_enum,
        default_value = "table",
        help = "A row for each program, or data for each N"
    )]
    format: GradeFormat,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum GradeFormat {
    Table,
    Jsonl,
    Csv,
}

/// One program at one N.
struct Mark {
    n: usize,
    verdict: Verdict,
    /// `None` if it was not run.
    seconds: Option<f64>,
    note: Option<Message>,
    built_in: Option<usize>,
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

pub fn run(
    args: &GradeArgs,
    stop: &Stop,
    lang: Lang,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    let mut gathered = Gathered::default();
    args.paths.iter().try_for_each(|path| gathered.add(path))?;
    for (name, why) in &gathered.passed_over {
        pass_over(&name.display().to_string(), why, lang);
    }
    let last_failure = gathered.failures.pop();
    for failure in &gathered.failures {
        let _ = writeln!(io::stderr(), "nqueens: {}", failure.text(lang));
    }
    match (grade_all(&gathered.programs, args, stop, lang, out), last_failure) {
        (_, Some(why)) if gathered.programs.is_empty() => Err(why.into()),
        (Ok(()) | Err(CommandError::WrongAnswer), Some(why)) => Err(CommandError::Unfinished(why)),
        (result, _) => result,
    }
}

fn pass_over(file: &str, why: &Message, lang: Lang) {
    let said = msg!("grade.passed-over", file = file, why = why.clone());
    let _ = writeln!(io::stderr(), "nqueens: {}", said.text(lang));
}

/// The rows that are finished are written, whatever becomes of the others.
fn grade_all(
    programs: &[Submission],
    args: &GradeArgs,
    stop: &Stop,
    lang: Lang,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    let headings = ["file", "verdict", "fails-at", "slowest", "note"];
    let mut rows =
        vec![headings.map(|name| lang.get(&format!("column.{name}")).to_owned()).to_vec()];
    let (mut progress, mut is_all_right, mut graded) = (Progress::new(lang), true, 0);
    for (done, program) in programs.iter().enumerate() {
        let file = program.name.display().to_string();
        let marks = progress.watch(&msg!("progress.grading", file = file.clone()), |meter| {
            let show = |fraction: f64| meter.set((done as f64 + fraction) / programs.len() as f64);
            show(0.0);
            grade(program, args, stop, show)
        });
        let marks = match marks {
            Ok(marks) => marks,
            Err(why) => {
                pass_over(&file, &why, lang);
                continue;
            }
        };
        is_all_right &= marks.iter().all(|mark| mark.verdict == Verdict::Right);
        match args.format {
            GradeFormat::Table => rows.push(row(&file, &marks, lang)),
            GradeFormat::Jsonl => {
                for mark in &marks {
                    json::write_line(out, &record(&file, mark, lang, printable))?;
                }
            }
            GradeFormat::Csv => write_csv(out, &file, &marks, graded == 0, lang)?,
        }
        graded += 1;
        out.flush()?;
    }
    if rows.len() > 1 {
        table::write(out, &rows, |column| !(2..4).contains(&column))?;
        out.flush()?;
    }
    if graded < programs.len() {
        let count = programs.len() - graded;
        let why = msg!("grade.unfinished", count = count, total = programs.len());
        return Err(if graded > 0 { CommandError::Unfinished(why) } else { why.into() });
    }
    if is_all_right { Ok(()) } else { Err(CommandError::WrongAnswer) }
}

/// An error is one that no program is to blame for, such as a missing compiler.
fn grade(
    submission: &Submission,
    args: &GradeArgs,
    stop: &Stop,
    show: impl Fn(f64),
) -> Result<Vec<Mark>, Message> {
    let unrun =
        |n, verdict, note| Mark { n, verdict, seconds: None, note: Some(note), built_in: None };
    let all_unbuilt = |cause: Message| {
        Ok(args.sizes.clone().map(|n| unrun(n, Verdict::Unbuilt, cause.clone())).collect())
    };
    if stop.is_requested() {
        return Err(msg!("program.interrupted"));
    }
    let named = |source| Source { known_as: submission.name.clone(), ..source };
    let JudgeArgs { expect, time_limit, ref input } = args.judging;
    let plan =
        program::read(&submission.path).and_then(|it| Blueprint::new(named(it), input.as_ref()));
    let built = plan.map(|plan| runner::prepare(plan.into(), stop));
    let build = match built {
        Ok(Ok(build)) => build,
        Ok(Err(BuildError::Setup(error))) => return Err(error),
        Ok(Err(BuildError::Unbuilt(cause))) | Err(cause) => return all_unbuilt(cause),
    };
    let mut marks: Vec<Mark> = Vec::new();
    for n in args.sizes.clone() {
        // Each N takes several times the last, but a search for one solution is not so regular.
        let timeouts =
            marks.iter().rev().take_while(|mark| mark.verdict == Verdict::Timeout).count();
        if timeouts >= 2 {
            marks.push(unrun(n, Verdict::Timeout, msg!("program.not-run")));
            continue;
        }
        let judged = runner::judge(&build, n, expect, time_limit)?;
        let note = if judged.verdict == Verdict::Right {
            judged.note.clone()
        } else {
            Some(judged.summary())
        };
        let seconds = Some((judged.time.as_secs_f64() * 1e3).round() / 1e3);
        marks.push(Mark { n, verdict: judged.verdict, seconds, note, built_in: judged.built_in });
        show(marks.len() as f64 / args.sizes.clone().count() as f64);
    }
    Ok(marks)
}

fn row(file: &str, marks: &[Mark], lang: Lang) -> Vec<String> {
    let failures = marks.iter().filter(|mark| mark.verdict != Verdict::Right);
    let failure = failures.min_by_key(|mark| mark.built_in.is_some());
    let (verdict, fails_at) = match failure {
        None => (Verdict::Right.name(), None),
        Some(Mark { built_in: Some(own), .. }) => (msg!("verdict.built-in", n = *own), None),
        Some(mark) => (mark.verdict.name(), Some(mark.n).filter(|_| mark.seconds.is_some())),
    };
    let slowest = marks.iter().filter_map(|mark| mark.seconds).reduce(f64::max);
    let note = failure
        .or(marks.iter().find(|mark| mark.note.is_some()))
        .and_then(|mark| mark.note.as_ref());
    vec![
        printable(file),
        verdict.text(lang),
        fails_at.map_or("-".to_owned(), |n| n.to_string()),
        slowest.map_or("-".to_owned(), |seconds| format!("{seconds:.2} s")),
        note.map(|note| note.text(lang)).unwrap_or_default(),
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

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn escape_formula(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
