//! Writes the body of a report as a compiler writes an error: where the run goes wrong, the cause,
//! and what to try next.

use std::io::{self, Write};

use nqueens_checker::analysis::findings::TraceAnalysis;
use nqueens_checker::analysis::help::{LineChange, Mistake};
use nqueens_checker::analysis::program::Verdict;
use nqueens_checker::runner::ExaminedRun;
use nqueens_text::{Lang, Message, msg, names};

use super::excerpt;

pub struct HintWriter<'a> {
    pub examination: &'a ExaminedRun,
    /// The number that the first row is given in messages (0 or 1), if the user set `--base`.
    pub base: Option<usize>,
    pub lang: Lang,
}

/// A part of a report. A feedback page gives code a block of its own.
pub enum ReportPart {
    Sentence(Message),
    Code(String),
}

impl HintWriter<'_> {
    /// Prints the paragraphs that follow the verdict, and the fix itself if `shows_edit` is true.
    pub fn write(&self, out: &mut impl Write, shows_edit: bool) -> io::Result<()> {
        let paragraphs = [
            self.describe_failure_at_other_size(),
            self.describe_first_mistake(),
            self.draw_board_at_mistake(),
            self.describe_doubt(),
            self.describe_cause(),
            self.suggest_next_steps(shows_edit),
        ];
        for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.is_empty()) {
            writeln!(out)?;
            for part in paragraph {
                match part {
                    ReportPart::Sentence(message) => writeln!(out, "{}", message.text(self.lang))?,
                    ReportPart::Code(code) => writeln!(out, "{}", code.trim_end())?,
                }
            }
        }
        if shows_edit && let Some(fix) = self.examination.help.fix() {
            let is_safe = |c: &char| !c.is_control() || "\t\r\n".contains(*c);
            write!(out, "\n{}", fix.patch.chars().filter(is_safe).collect::<String>())?;
        }
        Ok(())
    }

    /// If the program is correct at the requested size, names a size at which it is not.
    fn describe_failure_at_other_size(&self) -> Vec<ReportPart> {
        let ExaminedRun { help, judged, .. } = self.examination;
        match help.clearest_failure(judged) {
            Some(other) if judged.verdict == Verdict::Right => {
                let failure = msg!("report.fails-elsewhere", n = other.n, what = other.summary());
                vec![ReportPart::Sentence(failure)]
            }
            _ => Vec::new(),
        }
    }

    /// Says where the run first goes wrong, or why the trace does not show that.
    fn describe_first_mistake(&self) -> Vec<ReportPart> {
        let ExaminedRun { findings, explanation, .. } = self.examination;
        let findings = match findings {
            Ok(findings) => findings,
            Err(why) => {
                return vec![ReportPart::Sentence(msg!("check.sentence", what = why.clone()))];
            }
        };
        match explanation.first_mistake() {
            Some(mistake) => self.mistake_with_source(mistake, findings),
            None => Vec::from_iter(explanation.no_mistake_reason.clone().map(ReportPart::Sentence)),
        }
    }

    /// Returns the description of a mistake, and then its line of the source.
    pub fn mistake_with_source(
        &self,
        mistake: &Mistake,
        findings: &TraceAnalysis,
    ) -> Vec<ReportPart> {
        let what = mistake.text(findings, self.base);
        self.with_source("report.located", mistake.line, what, "").into()
    }

    fn draw_board_at_mistake(&self) -> Vec<ReportPart> {
        let ExaminedRun { explanation, .. } = self.examination;
        if let Some(findings) = self.examination.findings()
            && let Some(mistake) = &explanation.mistake
            && let Some((board, caption)) = excerpt::format_board_at(mistake, findings, self.base)
        {
            return vec![ReportPart::Code(board), ReportPart::Sentence(caption)];
        }
        Vec::new()
    }

    /// Says how the queens were read, if the program fails and no fix has confirmed that reading.
    fn describe_doubt(&self) -> Vec<ReportPart> {
        let ExaminedRun { help, judged, .. } = self.examination;
        let has_failed = help.boards.failures(judged).iter().any(|failure| failure.n == judged.n);
        if has_failed
            && help.fix().is_none()
            && let Some(findings) = self.examination.findings()
            && let Some(exploration) = &findings.exploration
            && let Some(names) = findings.square_names(self.base)
        {
            let name = &*exploration.queen_variable.name;
            let level = names::board_line_name(names.order.level_line_kind());
            let reading = msg!("report.took-queens", name = name, level = level, base = names.base);
            return vec![ReportPart::Sentence(reading)];
        }
        Vec::new()
    }

    /// Names the line to change and what is wrong with it, or says why no fix was found.
    pub fn describe_cause(&self) -> Vec<ReportPart> {
        let help = &self.examination.help;
        let Some(fix) = help.fix() else {
            return Vec::from_iter(help.no_fix_reason().map(ReportPart::Sentence));
        };
        let mut parts = Vec::new();
        for &change in &fix.changes {
            parts.extend(self.cause_with_source(change));
        }
        if let Some(warning) = &fix.warning {
            parts.push(ReportPart::Sentence(msg!("fix.warning", text = warning.clone())));
        }
        parts.push(ReportPart::Sentence(msg!("fix.checked", sizes = fix.checked_size_list())));
        parts
    }

    fn cause_with_source(&self, change: LineChange) -> [ReportPart; 2] {
        let label = if change.is_insertion { self.lang.get("report.missing-after") } else { "" };
        self.with_source("report.hint", change.line, change.cause(), label)
    }

    fn with_source(&self, key: &str, line: usize, what: Message, label: &str) -> [ReportPart; 2] {
        let source = &self.examination.source;
        [
            ReportPart::Sentence(msg!(key, file = source.name(), line = line, what = what)),
            ReportPart::Code(excerpt::format_source_line(&source.text, line, label)),
        ]
    }

    fn suggest_next_steps(&self, shows_edit: bool) -> Vec<ReportPart> {
        let ExaminedRun { help, judged, source, explanation, .. } = self.examination;
        let mut steps = Vec::new();
        if explanation.first_mistake().is_some() {
            steps.push(msg!("report.next-watch", command = source.visualizer_command(judged.n)));
        }
        if let Some(other) = help.clearest_failure(judged) {
            steps.push(msg!("report.next-smaller", command = source.visualizer_command(other.n)));
        }
        if judged.verdict == Verdict::Timeout && help.boards.failures(judged).is_empty() {
            steps.push(msg!("report.next-time-limit"));
        }
        if help.fix().is_some() && !shows_edit {
            steps.push(msg!("report.next-fix"));
        }
        if steps.is_empty() {
            return Vec::new();
        }
        let items = steps.into_iter().map(|step| msg!("report.item", text = step));
        [msg!("report.next")].into_iter().chain(items).map(ReportPart::Sentence).collect()
    }
}
