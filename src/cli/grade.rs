//! `nqueens grade`

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::error::CommandError;
use super::program::{self, JudgeArgs};
use super::progress::Progress;
use super::values::sizes;
use super::{input, json, table};
use crate::runner::{self, Build, BuildError, BuildFor, Stop};
use crate::student::program::{Language, Source, Verdict};
use crate::text::{Lang, Message, msg, printable};

/// A folder of submissions often has a folder for each student, and one or two more inside that.
const DEEPEST_FOLDER: usize = 8;

#[derive(clap::Args)]
pub struct GradeArgs {
    /// The sizes of the board, such as 4-10
    #[arg(value_name = "A-B", value_parser = sizes)]
    sizes: RangeInclusive<usize>,
    /// Programs, or folders of them. They run with your rights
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

pub fn run(args: &GradeArgs, lang: Lang, out: &mut impl Write) -> Result<(), CommandError> {
    let mut files = Vec::new();
    for path in &args.paths {
        let before = files.len();
        if path.is_dir() {
            gather(path, DEEPEST_FOLDER, &mut files).map_err(|error| {
                in_file(path, msg!("error.unreadable", cause = error.to_string()))
            })?;
        } else {
            files.push(program::read(path)?.path);
        }
        if files.len() == before {
            return Err(in_file(path, msg!("program.none-in-folder")).into());
        }
    }
    program::guarded(|stop| {
        let headings = ["file", "verdict", "fails-at", "slowest", "note"];
        let mut rows =
            vec![headings.map(|name| lang.get(&format!("column.{name}")).to_owned()).to_vec()];
        let (mut progress, mut is_all_right) = (Progress::new(lang), true);
        for (done, path) in files.iter().enumerate() {
            let file = path.display().to_string();
            let what = msg!("progress.grading", file = file.clone());
            let marks = progress.watch(&what, |meter| {
                let show = |fraction: f64| meter.set((done as f64 + fraction) / files.len() as f64);
                show(0.0);
                grade(path, args, stop, show)
            })?;
            is_all_right &= marks.iter().all(|mark| mark.verdict == Verdict::Right);
            match args.format {
                GradeFormat::Table => rows.push(row(&file, &marks, lang)),
                GradeFormat::Jsonl => {
                    for mark in &marks {
                        json::write_line(out, &record(&file, mark, lang, printable))?;
                    }
                }
                GradeFormat::Csv => write_csv(out, &file, &marks, done == 0, lang)?,
            }
            out.flush()?;
        }
        if args.format == GradeFormat::Table {
            table::write(out, &rows, |column| !(2..4).contains(&column))?;
        }
        if is_all_right { Ok(()) } else { Err(CommandError::WrongAnswer) }
    })
}

fn in_file(path: &Path, what: Message) -> Message {
    input::TextSource::new(Some(path)).in_file(what)
}

/// The sources in a folder, by name. Executables count only where a folder has no source, since
/// they are otherwise what was built from it.
fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let is_hidden = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.') || ["__MACOSX", "__pycache__", "node_modules"].contains(&&*name)
    };
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    let is_source = |path: &PathBuf| path.is_file() && Language::of(path).is_some();
    let has_source = paths.iter().any(is_source);
    let sources: Vec<Source> =
        paths.iter().filter(|path| is_source(path)).flat_map(|path| program::read(path)).collect();
    // A file with a main of its own is a program, whoever else speaks of it.
    let is_helper = |helper: &&Source| {
        !helper.has_word("main")
            && sources.iter().any(|user| {
                user.path != helper.path
                    && user.language == helper.language
                    && user.uses(&helper.path)
            })
    };
    let helpers: Vec<&Source> = sources.iter().filter(is_helper).collect();
    paths.retain(|path| helpers.iter().all(|helper| helper.path != *path));
    for path in paths {
        let is_named_as_program = path
            .extension()
            .is_none_or(|ending| ["exe", "out", "sh"].iter().any(|known| ending == *known));
        if path.is_dir() && !path.is_symlink() && depth > 0 {
            gather(&path, depth - 1, files)?;
        } else if is_source(&path)
            || (!has_source && is_named_as_program && program::is_executable(&path))
        {
            files.push(path);
        }
    }
    Ok(())
}

/// An error is one that no program is to blame for, such as a missing compiler.
fn grade(
    path: &Path,
    args: &GradeArgs,
    stop: &Stop,
    show: impl Fn(f64),
) -> Result<Vec<Mark>, Message> {
    let unrun =
        |n, verdict, note| Mark { n, verdict, seconds: None, note: Some(note), built_in: None };
    let all_unbuilt = |cause: Message| {
        Ok(args.sizes.clone().map(|n| unrun(n, Verdict::Unbuilt, cause.clone())).collect())
    };
    let build = match program::read(path).map(|source| Build::new(source, BuildFor::Judging, stop))
    {
        Ok(Ok(build)) => build,
        Ok(Err(BuildError::Setup(error))) => return Err(in_file(path, error)),
        Ok(Err(BuildError::Unbuilt(cause))) | Err(cause) => return all_unbuilt(cause),
    };
    let JudgeArgs { expect, time_limit } = args.judging;
    let mut marks: Vec<Mark> = Vec::new();
    for n in args.sizes.clone() {
        // Each N takes several times the last, but a search for one solution is not so regular.
        let timeouts =
            marks.iter().rev().take_while(|mark| mark.verdict == Verdict::Timeout).count();
        if timeouts >= 2 {
            marks.push(unrun(n, Verdict::Timeout, msg!("program.not-run")));
            continue;
        }
        let judged =
            runner::judge(&build, n, expect, time_limit).map_err(|error| in_file(path, error))?;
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
