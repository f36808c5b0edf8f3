//! Prints a program's diagnosis: its verdict, the hints, and how its running time grows.

use std::io::{self, Write};

use nqueens_checker::analysis::help::Mistake;
use nqueens_checker::analysis::program::{JudgedRun, Source, Verdict};
use nqueens_checker::analysis::queens::SimilarAlgorithm;
use nqueens_checker::analysis::run_update::RunUpdate;
use nqueens_checker::analysis::search_kind::SearchKind;
use nqueens_checker::runner::timing::{RunningTimes, TARGET_N};
use nqueens_checker::runner::{
    Diagnosis, DiagnosisPurpose, ExaminedRun, Outcome, RunOptions, StopToken,
};
use nqueens_engine::{Algorithm, Search};
use nqueens_text::amounts::format_duration;
use nqueens_text::{Lang, Message, msg};

use super::early::EarlyDiagnosis;
use super::hints::HintWriter;
use crate::cli::error::CommandError;
use crate::cli::{json, program};
use crate::export::output_report;

/// The report shows running times for only this many of the largest board sizes that were measured.
const TIMES_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RunFormat {
    Text,
    Json,
}

pub struct ReportPrinter {
    pub format: RunFormat,
    /// The number that the first row is given in messages (0 or 1), if the user set `--base`.
    pub base: Option<usize>,
    pub shows_edit: bool,
    pub lang: Lang,
}

impl ReportPrinter {
    /// Diagnoses a program and prints the result. In the text format, the verdict and the
    /// mistake are printed as soon as they are known.
    pub fn diagnose_and_print(
        &self,
        source: Source,
        options: &RunOptions,
        stop: &StopToken,
        out: &mut impl Write,
    ) -> Result<(), CommandError> {
        let purpose = match self.format {
            RunFormat::Text => DiagnosisPurpose::TextReport,
            RunFormat::Json => DiagnosisPurpose::JsonReport,
        };
        let is_executable = source.language.is_none();
        let mut early = EarlyDiagnosis::default();
        let diagnosis = program::diagnose_with_progress(
            source,
            options,
            &purpose,
            stop,
            self.lang,
            out,
            |update, out| {
                if self.format == RunFormat::Json {
                    return Ok(());
                }
                early.record(update);
                match update {
                    RunUpdate::Verdict(Ok(judged)) => {
                        self.write_verdict(out, judged, is_executable)?
                    }
                    RunUpdate::FixProgress(_) if early.is_due() => {
                        early.print(out, self.base, self.lang)?
                    }
                    _ => {}
                }
                Ok(())
            },
        )?;
        self.write_report_after_verdict(&diagnosis, early.printed.as_ref(), out)
    }

    /// Prints what is left of the report once the verdict of a run has been printed.
    pub fn write_report_after_verdict(
        &self,
        diagnosis: &Diagnosis,
        already_printed: Option<&Mistake>,
        out: &mut impl Write,
    ) -> Result<(), CommandError> {
        match (self.format, &diagnosis.outcome) {
            (RunFormat::Json, _) => {
                json::write_json_line(out, &diagnosis.to_record(self.lang, self.base))?
            }
            (RunFormat::Text, Outcome::CompileError(cause)) => {
                self.print_message(out, msg!("report.unbuilt", what = cause.clone()))?;
            }
            (RunFormat::Text, Outcome::Examined(examination)) => {
                let hints = HintWriter { examination, base: self.base, lang: self.lang };
                hints.write(out, self.shows_edit, already_printed)?;
                if let Some(timing) = &examination.timing {
                    self.write_timing(out, timing, examination)?;
                }
            }
            (RunFormat::Text, Outcome::NotExamined) => {}
        }
        if diagnosis.verdict() == Verdict::Right { Ok(()) } else { Err(CommandError::WrongAnswer) }
    }

    fn print_message(&self, out: &mut impl Write, message: Message) -> io::Result<()> {
        writeln!(out, "{}", message.text(self.lang))
    }

    fn write_verdict(
        &self,
        out: &mut impl Write,
        judged: &JudgedRun,
        is_executable: bool,
    ) -> io::Result<()> {
        if let Some(n) = judged.hard_coded_n {
            self.print_message(out, msg!("report.hard-coded", n = n))?;
        }
        let key = format!("report.{}", judged.verdict.into_str());
        let summary = msg!(key, n = judged.n, what = judged.summary());
        let (Some(checked), Verdict::Right | Verdict::Wrong) = (&judged.checked, judged.verdict)
        else {
            return self.print_message(out, summary);
        };
        // An executable cannot be traced, so print the full analysis of its output rather than just
        // the summary.
        if is_executable {
            output_report::write(
                out,
                checked,
                &Search::new(judged.n, Algorithm::default()),
                self.lang,
            )?;
        } else {
            self.print_message(out, summary)?;
        }
        if let Some(note) = &judged.note {
            self.print_message(out, note.clone())?;
        }
        Ok(())
    }

    fn write_timing(
        &self,
        out: &mut impl Write,
        timing: &RunningTimes,
        examination: &ExaminedRun,
    ) -> io::Result<()> {
        let Some(&(largest_n, _)) = timing.times.last() else { return Ok(()) };
        let shown = &timing.times[timing.times.len().saturating_sub(TIMES_SHOWN)..];
        let times: Vec<String> =
            shown.iter().map(|(n, time)| format!("{:.2} s (N={n})", time.as_secs_f64())).collect();
        writeln!(out)?;
        self.print_message(out, msg!("report.times", times = times.join(", ")))?;

        let form = examination.findings().and_then(|findings| {
            SimilarAlgorithm::of(findings.exploration.as_ref()?, &findings.tracing.trace)
        });
        if largest_n != TARGET_N && !examination.judged.passed_with_one_solution() {
            let forecast = match timing.estimate_seconds_at_target_n() {
                Some(seconds) => {
                    msg!("report.would-take", n = TARGET_N, time = format_duration(seconds))
                }
                None => msg!("report.timing-ends", n = largest_n + 1),
            };
            self.print_message(out, forecast)?;
        }
        if let Some(form) = form
            && let Some(faster) = form.faster
        {
            let command = format!("nqueens compare 8 {} {}", form.algorithm.name(), faster.name());
            let advice = msg!(format!("faster.{}", form.algorithm.name()));
            self.print_message(out, msg!("report.faster", advice = advice, command = command))?;
        } else if examination.findings().and_then(|findings| SearchKind::of(findings, true))
            == Some(SearchKind::Exhaustive)
        {
            self.print_message(out, msg!("faster.brute"))?;
        }
        Ok(())
    }
}
