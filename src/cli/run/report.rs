//! The verdict on one program, its first mistake, and how its time grows.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::cli::check;
use crate::cli::error::CommandError;
use crate::cli::progress::Progress;
use crate::engine::{Algorithm, Search};
use crate::runner::timing::{TARGET, Timing};
use crate::runner::{Stop, Task};
use crate::student::check::Expect;
use crate::student::findings::Findings;
use crate::student::program::{Judged, Verdict};
use crate::student::queens::SearchForm;
use crate::student::trace::Extent;
use crate::text::amounts::duration;
use crate::text::{Lang, Message, msg, printable};

/// A right program's form shows in so many lines.
const LINES_FOR_FORM: usize = 4_000;
/// A trace is first searched for a mistake at this length, and then whenever it has doubled.
const LINES_FOR_MISTAKE: usize = 8_000;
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
            json!({"verdict": verdict.into_str(), "note": cause.text(lang), "queens": null, "placed": null, "mistake": null}).to_string()
        }
    };
    writeln!(out, "{line}")?;
    Err(CommandError::WrongAnswer)
}

impl Report<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        n: usize,
        format: RunFormat,
    ) -> Result<(), CommandError> {
        let judge =
            |n| Progress::new(self.lang).watch(&msg!("progress.running"), |_| self.task.judge(n));
        let mut judged = judge(n)?;
        let built_in = judged.built_in;
        if let Some(own) = built_in {
            judged = judge(own)?;
        }
        if format == RunFormat::Text {
            if let Some(own) = built_in {
                self.say(out, msg!("program.judged-for-own", n = own))?;
            }
            self.write_verdict(out, &mut judged)?;
            out.flush()?;
        }
        let findings = self.trace(&judged, format);
        if self.stop.is_requested() {
            return Err(msg!("program.interrupted").into());
        }
        match format {
            RunFormat::Json => self.write_json(out, &judged, built_in, findings.as_ref())?,
            RunFormat::Text => {
                self.write_findings(out, &judged, &findings)?;
                if built_in.is_none() {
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

    /// JSON counts every queen, so it is traced to the end. Text stops once it has its answer.
    fn trace(&self, judged: &Judged, format: RunFormat) -> Result<Findings, Message> {
        let find = |tracing| Findings::new(tracing, &self.task.terms.hints, judged);
        let (mut progress, mut next_look, began) =
            (Progress::new(self.lang), LINES_FOR_MISTAKE, Instant::now());
        let tracing = self.task.trace(judged, |lines, so_far| {
            progress.show(|| msg!("program.traced-so-far", lines = lines as u64), None);
            match judged.verdict {
                Verdict::Timeout | Verdict::Unreadable => began.elapsed() < TIME_FOR_TIMEOUT,
                _ if format == RunFormat::Json => true,
                Verdict::Right => lines < LINES_FOR_FORM,
                _ if lines < next_look => true,
                _ => {
                    next_look = 2 * lines;
                    find(so_far()).mistake.is_none()
                }
            }
        })?;
        Ok(find(tracing))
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

    fn write_findings(
        &self,
        out: &mut impl Write,
        judged: &Judged,
        findings: &Result<Findings, Message>,
    ) -> io::Result<()> {
        let sentence = |what| msg!("check.sentence", what = what);
        let findings = match findings {
            Ok(findings) => findings,
            Err(why) => return self.say(out, sentence(why.clone())),
        };
        let source = self.task.build.plan.watched();
        if let (Some(mistake), Some(text)) = (&findings.mistake, findings.mistake_text(self.base)) {
            writeln!(
                out,
                "{}:{}: {}",
                printable(&source.name()),
                mistake.line,
                text.text(self.lang)
            )?;
            let code = source.text.lines().nth(mistake.line.wrapping_sub(1)).unwrap_or_default();
            writeln!(out, "    {}", printable(code.trim()))?;
            let command = source.command(judged.n);
            self.say(out, msg!("program.watch-it", command = command))?;
        } else if judged.verdict == Verdict::Wrong {
            self.say(out, sentence(findings.without_mistake(judged)))?;
        }
        match &findings.exploration {
            Some(exploration) => {
                self.say(out, msg!("program.took-queens", name = &*exploration.holder.name))
            }
            None => Ok(()),
        }
    }

    fn write_speed(
        &self,
        out: &mut impl Write,
        judged: &Judged,
        findings: Option<&Findings>,
    ) -> Result<(), CommandError> {
        if !matches!(judged.verdict, Verdict::Right | Verdict::Timeout)
            || findings.is_some_and(|findings| findings.mistake.is_some())
        {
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

    fn write_json(
        &self,
        out: &mut impl Write,
        judged: &Judged,
        built_in: Option<usize>,
        traced: Result<&Findings, &Message>,
    ) -> io::Result<()> {
        let findings = traced.ok();
        let exploration = findings.and_then(|findings| findings.exploration.as_ref());
        let mistake = findings.and_then(|findings| {
            let text = findings.mistake_text(self.base)?.text(self.lang);
            Some(json!({"line": findings.mistake.as_ref()?.line, "text": text}))
        });
        let is_unexplained = judged.verdict == Verdict::Wrong && mistake.is_none();
        let unexplained =
            findings.filter(|_| is_unexplained).map(|findings| findings.without_mistake(judged));
        let object = json!({
            "verdict": judged.verdict.into_str(),
            "n": judged.n,
            "built_in": built_in,
            "note": unexplained.or(judged.note.clone()).map(|note| note.text(self.lang)),
            "queens": exploration.map(|exploration| &*exploration.holder.name),
            "placed": exploration.map(|exploration| exploration.kept().count()),
            "whole": findings.map(|findings| findings.tracing.extent == Extent::Whole),
            "mistake": mistake,
            "untraced": traced.err().map(|why| why.text(self.lang)),
        });
        writeln!(out, "{object}")
    }
}
