//! `nqueens grade`

mod class;
mod crew;
mod downloads;
mod feedback;
mod gather;
mod gradebook;
mod marks;
mod records;
mod roster;
mod standing;
mod study;
mod unzip;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;

use super::error::CommandError;
use super::output::OutputArgs;
use super::program::JudgeArgs;
use super::values::sizes;
use crate::runner::{Sandbox, Stop, available_sandbox};
use crate::text::{Lang, Message, msg};
use class::{ClassReport, MarkArgs};
use gather::{Gathered, Submission};
use marks::Marker;
use records::{GradeFormat, RecordWriter};
use standing::Marking;

#[derive(clap::Args)]
pub struct GradeArgs {
    /// The sizes of the board, such as 4-10
    #[arg(value_name = "A-B", value_parser = sizes)]
    sizes: RangeInclusive<usize>,
    /// Programs and quiz results, or folders or zips of them. Each program runs in a sandbox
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
    #[command(flatten)]
    marks: MarkArgs,
}

/// What is kept of the programs' marks.
#[derive(Default)]
struct Graded {
    markings: Vec<Marking>,
    ungraded: usize,
    has_failure: bool,
}

pub fn run(
    args: &GradeArgs,
    output: &OutputArgs,
    stop: &Stop,
    lang: Lang,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    let mut gathered = Gathered::apart_from(args.marks.outputs().chain(output.output.as_deref()));
    args.paths.iter().try_for_each(|path| gathered.add(path))?;
    for (name, why) in &gathered.passed_over {
        pass_over(&name.display().to_string(), why, lang);
    }
    let lacks_sandbox = !args.judging.no_sandbox && available_sandbox() == Sandbox::Off;
    if lacks_sandbox && !gathered.programs.is_empty() {
        return Err(msg!("sandbox.missing").into());
    }
    let last_failure = gathered.failures.pop();
    for failure in &gathered.failures {
        let _ = writeln!(io::stderr(), "nqueens: {}", failure.text(lang));
    }
    if let Some(why) =
        last_failure.clone().filter(|_| gathered.programs.is_empty() && gathered.quizzes.is_empty())
    {
        return Err(why.into());
    }
    let report = args.marks.outputs().next().map(|_| ClassReport {
        args: &args.marks,
        students: roster::students(&gathered, &args.paths),
        sizes: args.sizes.clone().count(),
        overwrites: output.force,
        lang,
    });
    report.iter().try_for_each(ClassReport::prepare)?;
    let graded = grade_all(&gathered, args, stop, lang, out)?;
    if let Some(report) = report {
        report
            .write(&gathered.programs, &graded.markings, stop)
            .map_err(CommandError::Unfinished)?;
    }
    let total = gathered.programs.len();
    let unfinished = msg!("grade.unfinished", count = graded.ungraded, total = total);
    match (graded.ungraded, last_failure) {
        (0, Some(why)) => Err(CommandError::Unfinished(why)),
        (0, None) if graded.has_failure => Err(CommandError::WrongAnswer),
        (0, None) => Ok(()),
        (count, _) if count == total && gathered.quizzes.is_empty() => Err(unfinished.into()),
        _ => Err(CommandError::Unfinished(unfinished)),
    }
}

fn pass_over(file: &str, why: &Message, lang: Lang) {
    let said = msg!("grade.passed-over", file = file, why = why.clone());
    let _ = writeln!(io::stderr(), "nqueens: {}", said.text(lang));
}

/// The rows that are finished are written, whatever becomes of the others.
fn grade_all(
    gathered: &Gathered,
    args: &GradeArgs,
    stop: &Stop,
    lang: Lang,
    out: &mut impl Write,
) -> io::Result<Graded> {
    let (mut writer, mut graded) = (RecordWriter::new(args.format, lang), Graded::default());
    let marker = Marker { sizes: args.sizes.clone(), judging: &args.judging, stop };
    let keeps_builds = args.marks.outputs().next().is_some();
    let doing = |it: &Submission| msg!("progress.grading", file = it.name.display().to_string());
    let mark = |program: &Submission| marker.mark(program);
    crew::in_order(&gathered.programs, doing, lang, mark, |program, marked| {
        let file = program.name.display().to_string();
        match &marked {
            Ok(marked) => {
                graded.has_failure |= marked.failure().is_some();
                writer.program(out, &file, marked).inspect_err(|_| stop.request())?;
            }
            Err(why) => {
                graded.ungraded += 1;
                pass_over(&file, why, lang);
            }
        }
        graded.markings.push(Mutex::new(keeps_builds.then_some(marked)));
        io::Result::Ok(())
    })?;
    for (name, mark) in &gathered.quizzes {
        let file = name.display().to_string();
        if !writer.quiz(&file, *mark) {
            pass_over(&file, &mark.summary(), lang);
        }
    }
    writer.finish(out)?;
    Ok(graded)
}
