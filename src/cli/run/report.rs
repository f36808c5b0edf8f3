//! The verdict on one program, the help for it, and how its time grows.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::json;

use super::rungs::Rungs;
use crate::cli::check;
use crate::cli::error::CommandError;
use crate::cli::progress::Progress;
use nqueens_checker::analysis::check::Expect;
use nqueens_checker::analysis::findings::Findings;
use nqueens_checker::analysis::help::{EditCount, Explanation, Help};
use nqueens_checker::analysis::program::{Ending, Judged, Verdict};
use nqueens_checker::analysis::queens::SearchForm;
use nqueens_checker::runner::timing::{TARGET, Timing};
use nqueens_checker::runner::{Stop, Task, helping};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::amounts::duration;
use nqueens_text::{Lang, Message, msg};

/// A right program's form shows in so many lines.
const LINES_FOR_FORM: usize = 4_000;
/// Holds a search of N=6 in any usual form.
const LINES_FOR_MISTAKE: usize = 30_000;
/// A program that has run out of time is traced only for this long.
const TIME_FOR_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RunFormat {
    Text,
    Json,
}

pub struct Report<'a> {
    pub task: &'a Task,
    pub stop: &'a Stop,
    pub base: Option<usize>,
    pub shows_edit: bool,
    pub lang: Lang,
}

pub fn unbuilt(
    out: &mut impl Write,
    cause: Message,
    format: RunFormat,
    lang: Lang,
) -> Result<(), CommandError> {
    let verdict = Verdict::Unbuilt;
    let line = match format {
        RunFormat::Text => msg!("check.verdict", verdict = verdict.name(), what = cause).text(lang),
        RunFormat::Json => {
            json!({"verdict": verdict.into_str(), "note": cause.text(lang), "queens": null, "placed": null, "mistake": null, "fix": null, "fails_at": null}).to_string()
        }
    };
    writeln!(out, "{line}")?;
    Err(CommandError::WrongAnswer)
}

impl Report<'_> {
    pub fn write(&self, out: &mut impl Write, format: RunFormat) -> Result<(), CommandError> {
        let mut judged =
            Progress::new(self.lang).watch(&msg!("progress.running"), |_| self.task.verdict())?;
        if format == RunFormat::Text {
            if let Some(own) = judged.built_in {
                self.say(out, msg!("program.judged-for-own", n = own))?;
            }
            self.write_verdict(out, &mut judged)?;
            out.flush()?;
        }
        let (findings, help) = self.study(&judged, format);
        if self.stop.is_requested() {
            return Err(msg!("program.interrupted").into());
        }
        let explanation = findings
            .as_ref()
            .map(|found| Explanation::new(found, &judged, &help))
            .unwrap_or_default();
        let source = self.task.watched();
        let rungs = Rungs {
            source: &source,
            judged: &judged,
            findings: findings.as_ref(),
            help: &help,
            explanation: &explanation,
            base: self.base,
        };
        match format {
            RunFormat::Json => writeln!(out, "{}", rungs.json(self.lang))?,
            RunFormat::Text => {
                rungs.write(out, self.shows_edit, self.lang)?;
                if judged.built_in.is_none() && help.boards.failures(&judged).is_empty() {
                    out.flush()?;
                    self.write_speed(out, &judged, findings.as_ref().ok())?;
                }
            }
        }
        if judged.verdict == Verdict::Right { Ok(()) } else { Err(CommandError::WrongAnswer) }
    }

    fn say(&self, out: &mut impl Write, message: Message) -> io::Result<()> {
        writeln!(out, "{}", message.text(self.lang))
    }

    /// Traces the program while a fix is looked for.
    fn study(&self, judged: &Judged, format: RunFormat) -> (Result<Findings, Message>, Help) {
        let progress = &Mutex::new((Progress::new(self.lang), None));
        let show = |lines: Option<usize>, tries: Option<EditCount>| {
            let (progress, last) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
            *last = tries.or(*last);
            let traced = || msg!("program.traced-so-far", lines = lines.unwrap_or(0) as u64);
            progress.show(
                || {
                    last.map_or_else(traced, |it: EditCount| {
                        msg!("fix.trying", done = it.done as u64)
                    })
                },
                None,
            );
        };
        std::thread::scope(|scope| {
            let help = scope.spawn(|| {
                helping::help(self.task, judged, self.stop, &|tries| show(None, Some(tries)))
            });
            let began = Instant::now();
            // JSON counts every queen, so it is traced to the end.
            let tracing = self.task.trace(judged, |lines, _| {
                show(Some(lines), None);
                match judged.verdict {
                    _ if judged.ending != Ending::ByItself => {
                        lines < LINES_FOR_MISTAKE && began.elapsed() < TIME_FOR_TIMEOUT
                    }
                    _ if format == RunFormat::Json => true,
                    Verdict::Right => lines < LINES_FOR_FORM,
                    _ => lines < LINES_FOR_MISTAKE,
                }
            });
            let findings =
                tracing.map(|tracing| Findings::new(tracing, &self.task.terms.hints, judged.n));
            (findings, help.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn write_verdict(&self, out: &mut impl Write, judged: &mut Judged) -> io::Result<()> {
        let is_about_answer = matches!(judged.verdict, Verdict::Right | Verdict::Wrong);
        let Some(checked) = judged.checked.as_mut().filter(|_| is_about_answer) else {
            return self.say(
                out,
                msg!("check.verdict", verdict = judged.verdict.name(), what = judged.summary()),
            );
        };
        let search = Search::new(judged.n, Algorithm::default());
        // A trace says more than a likeness can.
        if self.task.build.plan.source.language.is_none() {
            checked.find_lookalike(&search);
            check::report::write(out, checked, &search, self.lang)?;
        } else {
            self.say(
                out,
                msg!("check.verdict", verdict = judged.verdict.name(), what = judged.summary()),
            )?;
        }
        judged.note.clone().map_or(Ok(()), |note| self.say(out, note))
    }

    fn write_speed(
        &self,
        out: &mut impl Write,
        judged: &Judged,
        findings: Option<&Findings>,
    ) -> Result<(), CommandError> {
        if !matches!(judged.verdict, Verdict::Right | Verdict::Timeout) {
            return Ok(());
        }
        let exploration = findings
            .and_then(|findings| Some((findings.exploration.as_ref()?, &findings.tracing.trace)));
        let form = exploration.and_then(|(exploration, trace)| SearchForm::of(exploration, trace));
        let build = &self.task.build;
        let timing = Progress::new(self.lang).watch(&msg!("progress.timing"), |_| {
            Timing::measure(build, self.task.terms.time_limit)
        })?;
        let Some(&(largest, _)) = timing.times.last() else { return Ok(()) };
        let last = timing.times[timing.times.len().saturating_sub(3)..].iter();
        let times: Vec<String> =
            last.map(|(n, time)| format!("N={n} {:.2} s", time.as_secs_f64())).collect();
        writeln!(out)?;
        self.say(out, msg!("program.times", times = times.join(", ")))?;
        let wants_one =
            judged.checked.as_ref().is_some_and(|checked| checked.grade.expect == Expect::Any);
        let (like, power) = form.map_or((Algorithm::default(), 1), |form| (form.like, form.power));
        if largest != TARGET && !wants_one {
            let forecast = match timing.estimate(like, power) {
                Some(seconds) => msg!("program.would-take", n = TARGET, time = duration(seconds)),
                None => msg!("program.fails-at", n = largest + 1),
            };
            self.say(out, forecast)?;
        }
        if let Some(SearchForm { like, faster: Some(faster), .. }) = form {
            let command = format!("nqueens compare 8 {} {}", like.name(), faster.name());
            let advice = msg!(format!("faster.{}", like.name()));
            self.say(out, msg!("program.faster", advice = advice, command = command))?;
        }
        Ok(())
    }
}
