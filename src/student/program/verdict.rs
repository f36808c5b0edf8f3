//! The verdict on a program at one N. It comes from the output alone.

use std::ops::RangeInclusive;
use std::process::ExitStatus;
use std::time::Duration;

use strum::IntoStaticStr;

use super::build::Build;
use super::error::cannot_run;
use super::process::{self, Ending, MAX_OUTPUT_BYTES};
use crate::engine::count::{self, Meter};
use crate::engine::{Algorithm, Search};
use crate::student::check::{self, Checked, Expect};
use crate::text::{Message, decode, grouped, msg};

/// A smaller board's answer is 0 or 1, which any broken program may print.
const SIZES_BUILT_IN: RangeInclusive<usize> = 4..=14;
const MAX_PROMPT_LINES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Verdict {
    Right,
    Wrong,
    Unreadable,
    Crashed,
    Timeout,
    Unbuilt,
}

pub struct Judged {
    pub n: usize,
    pub verdict: Verdict,
    pub time: Duration,
    pub checked: Option<Checked>,
    /// The cause of a verdict that is not about the answer, or a remark on a right one.
    pub note: Option<Message>,
    /// The N that it solves, whatever N it is given.
    pub built_in: Option<usize>,
}

impl Verdict {
    pub fn name(self) -> Message {
        msg!(format!("verdict.{}", self.into_str()))
    }
}

impl Judged {
    /// What the output came to, or why there is none to judge.
    pub fn summary(&self) -> Message {
        let grade = self.checked.as_ref().map(|checked| &checked.grade);
        let Some(grade) = grade.filter(|_| matches!(self.verdict, Verdict::Right | Verdict::Wrong))
        else {
            return self.note.clone().unwrap_or(msg!("word.plain", text = ""));
        };
        match (grade.count, grade.total) {
            (Some(count), Some(total)) if count != total => {
                msg!("check.wrong-count", count = count, total = total)
            }
            (Some(count), _) if grade.read == 0 => msg!("check.count", count = count),
            (None, Some(total)) if grade.read == 0 && total > 0 => {
                msg!("program.prints-none", total = total)
            }
            _ if self.verdict == Verdict::Right => msg!("program.prints", count = grade.valid),
            (_, total) => msg!(
                "program.prints-of",
                read = grade.read,
                valid = grade.valid,
                total = total.map_or("?".to_owned(), grouped)
            ),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub build: &'a Build,
    pub expect: Option<Expect>,
    pub time_limit: Duration,
}

/// What came of one run.
pub(super) struct Ran {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    pub crash: Option<String>,
}

impl Judge<'_> {
    /// An error means that the program could not be started, or that the user has stopped it.
    pub fn judge(self, n: usize) -> Result<Judged, Message> {
        let ran = self.run(n)?;
        let mut judged = Judged {
            n,
            verdict: Verdict::Timeout,
            time: ran.time,
            checked: None,
            note: None,
            built_in: None,
        };
        match ran.ending {
            Ending::OutOfTime => {
                let seconds = self.time_limit.as_secs_f64().to_string();
                judged.note = Some(msg!("program.out-of-time", seconds = seconds));
            }
            Ending::Flooded => {
                judged.verdict = Verdict::Unreadable;
                judged.note = Some(msg!("program.flooded", limit = MAX_OUTPUT_BYTES >> 20));
            }
            Ending::Exited(_) | Ending::Stopped => self.judge_output(&ran, &mut judged)?,
        }
        Ok(judged)
    }

    fn judge_output(self, ran: &Ran, judged: &mut Judged) -> Result<(), Message> {
        let n = judged.n;
        let mut checked = self.check(&ran.output, n, self.expect);
        if checked.is_err() && self.gives_no_solution(&ran.output, n) {
            checked = self.check("", n, self.expect.filter(|&expect| expect != Expect::Count));
        }
        if let Ok(first) = &checked
            && first.grade.is_right() != Some(true)
            && let Some(expect) = self.other_task(first, n)?
        {
            checked = self.check(&ran.output, n, Some(expect));
            judged.note = Some(msg!(format!("program.taken-as-{}", expect.into_str())));
        }
        let is_right = checked.as_ref().ok().and_then(|checked| checked.grade.is_right());
        let has_an_answer = checked.as_ref().is_ok_and(has_an_answer);
        judged.verdict = match (is_right, &ran.crash) {
            (Some(true), Some(cause)) if has_an_answer => {
                judged.note = Some(msg!("program.crashed-after", cause = cause.clone()));
                Verdict::Right
            }
            (_, Some(cause)) => {
                judged.note = Some(msg!("word.plain", text = cause.clone()));
                Verdict::Crashed
            }
            (Some(true), None) => Verdict::Right,
            (Some(false), None) => Verdict::Wrong,
            (None, None) => {
                let no_total = msg!("check.no-total", most = check::LARGEST_COUNTED);
                judged.note = Some(checked.as_ref().err().cloned().unwrap_or(no_total));
                Verdict::Unreadable
            }
        };
        judged.checked = checked.ok();
        if judged.verdict != Verdict::Right
            && let Some((own, verdict)) = self.built_in(ran, n)?
        {
            (judged.verdict, judged.checked, judged.built_in) =
                (Verdict::Unreadable, None, Some(own));
            judged.note = Some(msg!("program.built-in", n = own, verdict = verdict.name()));
        }
        Ok(())
    }

    /// Whether an output says that there is no solution. Where there is none, a prompt alone will
    /// do: `check` cannot tell that from a crash, but here it is known how the program ended.
    fn gives_no_solution(self, output: &str, n: usize) -> bool {
        const UNSOLVABLE: usize = 3;
        let is_right = |output, n| {
            self.check(output, n, None).is_ok_and(|checked| checked.grade.is_right() == Some(true))
        };
        let is_short =
            output.lines().filter(|line| !line.trim().is_empty()).count() <= MAX_PROMPT_LINES;
        is_short && (is_right("", n) || is_right(output, UNSOLVABLE))
    }

    /// What else the program may have been written to do, if the user has not said.
    fn other_task(self, checked: &Checked, n: usize) -> Result<Option<Expect>, Message> {
        if self.expect.is_some() {
            return Ok(None);
        } else if checked.grade.meets(Expect::Count) == Some(true) {
            return Ok(Some(Expect::Count));
        } else if !is_one_solution(checked) {
            return Ok(None);
        }
        // A broken search for all can come to one solution by luck, but not on two boards.
        let other = if n == 8 { 6 } else { 8 };
        let output = self.run(other)?.output;
        let is_one_at = |n| {
            self.check(&output, n, Some(Expect::Any)).is_ok_and(|checked| checked.grade.read == 1)
        };
        Ok((is_one_at(other) || is_one_at(n)).then_some(Expect::Any))
    }

    /// The N that is built in, and the verdict for it. For a right program it is the N that the
    /// output answers whatever N is given. Of a wrong one, only the source can tell.
    fn built_in(self, ran: &Ran, n: usize) -> Result<Option<(usize, Verdict)>, Message> {
        let source = &self.build.source;
        let answers = |output: &str, size: usize| {
            self.check(output, size, None).is_ok_and(|checked| {
                let meets = |expect| checked.grade.meets(expect) == Some(true);
                has_an_answer(&checked)
                    && (meets(Expect::All) || meets(Expect::Count) || is_one_solution(&checked))
            })
        };
        let is_written =
            |size: &usize| source.language.is_none() || source.has_word(&size.to_string());
        let mut sizes = SIZES_BUILT_IN.filter(|&size| size != n).filter(is_written);
        let Some(own) = sizes.find(|&size| answers(&ran.output, size)) else {
            let own = source.fixed_size(SIZES_BUILT_IN).filter(|&own| own != n);
            let verdict = match own.map(|own| self.check(&ran.output, own, self.expect)) {
                _ if ran.crash.is_some() => Verdict::Crashed,
                Some(Ok(_)) => Verdict::Wrong,
                _ => Verdict::Unreadable,
            };
            return Ok(own.map(|own| (own, verdict)));
        };
        let other = (5..).find(|&other| other != n && other != own).unwrap_or(n);
        Ok(answers(&self.run(other)?.output, own).then_some((own, Verdict::Right)))
    }

    fn check(self, output: &str, n: usize, expect: Option<Expect>) -> Result<Checked, Message> {
        let search = Search::new(n, Algorithm::default());
        let total = (n <= check::LARGEST_COUNTED)
            .then(|| count::solutions(&search, &Meter::default()) as u64);
        Checked::new(output, &search, None, expect, total)
    }

    pub(super) fn run(self, n: usize) -> Result<Ran, Message> {
        let build = self.build;
        let run = || {
            let (command, folder) = build.prepare(&build.run, n)?;
            let goes_on = || !build.stop.is_asked();
            let (ending, time) = process::supervise(
                command,
                folder.path(),
                &format!("{n}\n"),
                self.time_limit,
                goes_on,
            )?;
            let (mut output, mut crash) = (String::new(), None);
            if let Ending::Exited(status) = ending {
                output = decode(&std::fs::read(folder.path().join(process::OUTPUT))?);
                crash = crash_of(status, build.cause(folder.path()));
            }
            Ok(Ran { ending, time, output, crash })
        };
        match run().map_err(|error| cannot_run(&error))? {
            Ran { ending: Ending::Stopped, .. } => Err(msg!("program.interrupted")),
            ran => Ok(ran),
        }
    }
}

fn has_an_answer(checked: &Checked) -> bool {
    checked.grade.valid > 0 || checked.grade.count.is_some()
}

fn is_one_solution(checked: &Checked) -> bool {
    let grade = &checked.grade;
    grade.read == 1 && grade.valid == 1 && grade.count.is_none()
}

/// A status alone is no crash: `void main` ends with any. A signal or a complaint is.
fn crash_of(status: ExitStatus, complaint: Option<String>) -> Option<String> {
    // Windows reports a fault as a status with its top bit set.
    let is_fault = status.code().is_none_or(|code| code < 0);
    if status.success() { None } else { complaint.or_else(|| is_fault.then(|| status.to_string())) }
}
