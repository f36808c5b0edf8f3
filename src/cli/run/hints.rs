//! Puts the hints for one program into words, for a report or a feedback page.

use std::io::{self, Write};

use nqueens_checker::analysis::findings::TraceAnalysis;
use nqueens_checker::analysis::help::Mistake;
use nqueens_checker::analysis::program::Verdict;
use nqueens_checker::runner::ExaminedRun;
use nqueens_text::{Lang, Message, msg, names, to_printable};

pub struct HintWriter<'a> {
    pub examination: &'a ExaminedRun,
    /// The number that the first row is given in messages (0 or 1), if the user set `--base`.
    pub base: Option<usize>,
}

impl HintWriter<'_> {
    /// Prints the smallest failing size, the first mistake, the line to change, and optionally the
    /// edit.
    pub fn write(&self, out: &mut impl Write, shows_edit: bool, lang: Lang) -> io::Result<()> {
        let ExaminedRun { help, judged, .. } = self.examination;
        let has_failure = !help.boards.failures(judged).is_empty();
        let fix_lines = [self.describe_line_to_change(), self.describe_edit(shows_edit)].concat();
        let mut paragraphs =
            vec![self.suggest_other_size(), self.describe_first_mistake(), fix_lines];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        for (index, paragraph) in paragraphs.iter().enumerate() {
            if index > 0 && has_failure {
                writeln!(out)?;
            }
            for line in paragraph {
                writeln!(out, "{}", line.text(lang))?;
            }
        }
        if shows_edit && let Some(fix) = help.fix() {
            let is_safe = |c: &char| !c.is_control() || "\t\r\n".contains(*c);
            write!(out, "\n{}", fix.patch.chars().filter(is_safe).collect::<String>())?;
        }
        Ok(())
    }

    /// Names another size at which the failure is easier to see, or suggests a longer time limit.
    fn suggest_other_size(&self) -> Vec<Message> {
        let ExaminedRun { help, judged, source, .. } = self.examination;
        let Some(other) = help.clearest_failure(judged) else {
            let may_only_need_higher_limit =
                judged.verdict == Verdict::Timeout && help.boards.failures(judged).is_empty();
            return if may_only_need_higher_limit {
                vec![msg!("program.wait-longer")]
            } else {
                Vec::new()
            };
        };
        let key = if judged.verdict == Verdict::Right {
            "fix.fails-elsewhere"
        } else {
            "fix.fails-sooner"
        };
        vec![msg!(
            key,
            n = other.n,
            what = other.summary(),
            command = source.visualizer_command(other.n)
        )]
    }

    /// Says where the run first goes wrong, and which variable was taken to hold the queens.
    fn describe_first_mistake(&self) -> Vec<Message> {
        let ExaminedRun { findings, explanation, judged, source, .. } = self.examination;
        let as_sentence = |what: &Message| msg!("check.sentence", what = what.clone());
        let findings = match findings {
            Ok(findings) => findings,
            Err(why) => return vec![as_sentence(why)],
        };
        let mut lines = Vec::new();
        if let (Some(doubt), None) = (&explanation.no_mistake_reason, &explanation.mistake) {
            lines.push(as_sentence(doubt));
        }
        if let Some(mistake) = explanation.first_mistake() {
            lines.extend(self.mistake_with_source(mistake, findings));
            lines.push(msg!("program.watch-it", command = source.visualizer_command(judged.n)));
        }
        if let (Some(exploration), Some(names)) =
            (&findings.exploration, findings.square_names(self.base))
        {
            let name = &*exploration.queen_variable.name;
            let level = names::board_line_name(names.order.level_line_kind());
            lines.push(msg!("program.took-queens", name = name, level = level, base = names.base));
        }
        lines
    }

    /// Returns the description of a mistake, and then its line of the source.
    pub fn mistake_with_source(&self, mistake: &Mistake, findings: &TraceAnalysis) -> [Message; 2] {
        [self.describe_mistake(mistake, findings), self.source_line(mistake.line)]
    }

    /// Names the line to change, or says why none was found.
    pub fn describe_line_to_change(&self) -> Vec<Message> {
        let ExaminedRun { help, judged, .. } = self.examination;
        let Some(fix) = help.fix() else {
            return Vec::from_iter(help.no_fix_reason());
        };
        let mut lines = Vec::new();
        if judged.verdict == Verdict::Unreadable && judged.checked.is_none() {
            lines.push(msg!("fix.only-unread"));
        }
        for change in &fix.changes {
            lines.push(self.with_location(change.line, change.text("fix.here")));
            lines.push(self.source_line(change.line));
        }
        if let Some(warning) = &fix.warning {
            lines.push(msg!("fix.warning", text = warning.clone()));
        }
        lines.push(fix.describe_checked_sizes());
        lines
    }

    /// If the edit is shown, says where the fixed program's run first differs. Otherwise says how
    /// to see the edit.
    fn describe_edit(&self, shows_edit: bool) -> Vec<Message> {
        let ExaminedRun { help, explanation, findings, .. } = self.examination;
        if !shows_edit {
            return if help.fix().is_some() { vec![msg!("fix.flag")] } else { Vec::new() };
        }
        match (&explanation.mistake, &explanation.divergence, findings) {
            (Some(_), Some(divergence), Ok(findings)) => {
                vec![self.describe_mistake(divergence, findings)]
            }
            _ => Vec::new(),
        }
    }

    fn describe_mistake(&self, mistake: &Mistake, findings: &TraceAnalysis) -> Message {
        self.with_location(mistake.line, mistake.text(findings, self.base))
    }

    fn with_location(&self, line: usize, what: Message) -> Message {
        msg!(
            "fix.located",
            file = self.examination.source.name(),
            line = line.to_string(),
            what = what
        )
    }

    fn source_line(&self, line: usize) -> Message {
        let code =
            self.examination.source.text.lines().nth(line.wrapping_sub(1)).unwrap_or_default();
        msg!("word.plain", text = format!("    {}", to_printable(code.trim())))
    }
}
