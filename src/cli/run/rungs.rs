//! The help for one program, as text and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use nqueens_checker::analysis::findings::Findings;
use nqueens_checker::analysis::help::{Explanation, Fix, Help, Mistake};
use nqueens_checker::analysis::program::{Judged, Source, Verdict};
use nqueens_checker::analysis::trace::Extent;
use nqueens_text::{Lang, Message, msg, names, printable};

pub struct Rungs<'a> {
    pub source: &'a Source,
    pub judged: &'a Judged,
    /// An error says why there is no trace.
    pub findings: Result<&'a Findings, &'a Message>,
    pub help: &'a Help,
    pub explanation: &'a Explanation,
    pub base: Option<usize>,
}

impl Rungs<'_> {
    pub fn write(&self, out: &mut impl Write, shows_edit: bool, lang: Lang) -> io::Result<()> {
        let fix = self.help.fix();
        let mut parts =
            vec![self.sizes(), self.mistake(), [self.change(), self.edit(shows_edit)].concat()];
        parts.retain(|part| !part.is_empty());
        for (index, part) in parts.iter().enumerate() {
            if index > 0 && !self.help.boards.failures(self.judged).is_empty() {
                writeln!(out)?;
            }
            part.iter().try_for_each(|line| writeln!(out, "{}", line.text(lang)))?;
        }
        if let Some(fix) = fix.filter(|_| shows_edit) {
            let is_safe = |c: &char| !c.is_control() || "\t\r\n".contains(*c);
            write!(out, "\n{}", fix.patch.chars().filter(is_safe).collect::<String>())?;
        }
        Ok(())
    }

    fn sizes(&self) -> Vec<Message> {
        let Some(other) = self.help.clearer(self.judged) else {
            let may_wait = self.judged.verdict == Verdict::Timeout
                && self.help.boards.failures(self.judged).is_empty();
            return Vec::from_iter(may_wait.then(|| msg!("program.wait-longer")));
        };
        let key = if self.judged.verdict == Verdict::Right {
            "fix.fails-elsewhere"
        } else {
            "fix.fails-sooner"
        };
        vec![msg!(key, n = other.n, what = other.summary(), command = self.source.command(other.n))]
    }

    fn mistake(&self) -> Vec<Message> {
        let sentence = |what: &Message| msg!("check.sentence", what = what.clone());
        let findings = match self.findings {
            Ok(findings) => findings,
            Err(why) => return vec![sentence(why)],
        };
        let doubt = self.explanation.doubt.as_ref().filter(|_| self.explanation.mistake.is_none());
        let mut lines = Vec::from_iter(doubt.map(sentence));
        if let Some(mistake) = self.explanation.first() {
            lines.extend(self.quoted(mistake, findings));
            lines.push(msg!("program.watch-it", command = self.source.command(self.judged.n)));
        }
        if let Some((exploration, names)) =
            findings.exploration.as_ref().zip(findings.names(self.base))
        {
            let (name, level) = (&*exploration.holder.name, names::line(names.order.level_line()));
            lines.push(msg!("program.took-queens", name = name, level = level, base = names.base));
        }
        lines
    }

    /// What goes wrong, and that line of the source.
    pub fn quoted(&self, mistake: &Mistake, findings: &Findings) -> [Message; 2] {
        [self.located(mistake, findings), self.code(mistake.line)]
    }

    pub fn change(&self) -> Vec<Message> {
        let Some(fix) = self.help.fix() else {
            return Vec::from_iter(self.help.without_fix());
        };
        let is_unread = self.judged.verdict == Verdict::Unreadable && self.judged.checked.is_none();
        let mut lines = Vec::from_iter(is_unread.then(|| msg!("fix.only-unread")));
        for change in &fix.changes {
            lines.extend([self.at(change.line, change.text("fix.here")), self.code(change.line)]);
        }
        lines.extend(fix.warning.clone().map(|text| msg!("fix.warning", text = text)));
        lines.push(fix.proof());
        lines
    }

    /// What goes with the edit, or how to get it.
    fn edit(&self, shows_edit: bool) -> Vec<Message> {
        let mut lines = Vec::new();
        let parting = self
            .explanation
            .parting
            .as_ref()
            .filter(|_| shows_edit && self.explanation.mistake.is_some());
        lines.extend(
            parting.zip(self.findings.ok()).map(|(parting, found)| self.located(parting, found)),
        );
        lines.extend((!shows_edit && self.help.fix().is_some()).then(|| msg!("fix.flag")));
        lines
    }

    fn located(&self, mistake: &Mistake, findings: &Findings) -> Message {
        self.at(mistake.line, mistake.text(findings, self.base))
    }

    fn at(&self, line: usize, what: Message) -> Message {
        msg!("fix.located", file = self.source.name(), line = line.to_string(), what = what)
    }

    fn code(&self, line: usize) -> Message {
        let code = self.source.text.lines().nth(line.wrapping_sub(1)).unwrap_or_default();
        msg!("word.plain", text = format!("    {}", printable(code.trim())))
    }

    pub fn json(&self, lang: Lang) -> Value {
        let (judged, findings) = (self.judged, self.findings.ok());
        let exploration = findings.and_then(|findings| findings.exploration.as_ref());
        let mistake = |mistake: Option<&Mistake>| {
            let (mistake, findings) = mistake.zip(findings)?;
            Some(
                json!({"line": mistake.line, "text": mistake.text(findings, self.base).text(lang)}),
            )
        };
        let fix = |fix: &Fix| {
            let text = fix.changes[0].text("fix.line").text(lang);
            let parting = mistake(self.explanation.parting.as_ref());
            json!({"line": fix.line(), "patch": fix.patch, "checked": fix.checked, "text": text, "parting": parting, "warning": fix.warning})
        };
        let doubt = self
            .explanation
            .doubt
            .clone()
            .filter(|_| judged.verdict == Verdict::Wrong && self.explanation.mistake.is_none());
        json!({
            "verdict": judged.verdict.into_str(),
            "n": judged.n,
            "built_in": judged.built_in,
            "note": doubt.or(judged.note.clone()).map(|note| note.text(lang)),
            "queens": exploration.map(|exploration| &*exploration.holder.name),
            "placed": exploration.map(|exploration| exploration.kept().count()),
            "whole": findings.map(|findings| findings.tracing.extent == Extent::Whole),
            "mistake": mistake(self.explanation.first()),
            "untraced": self.findings.err().map(|why| why.text(lang)),
            "fix": self.help.fix().map(fix),
            "unfixed": self.help.without_fix().map(|why| why.text(lang)),
            "fails_at": self.help.fails_at(judged),
        })
    }
}
