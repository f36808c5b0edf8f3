//! The verdict on a program at one N. It comes from the output alone.

use std::time::Duration;

use strum::IntoStaticStr;

use super::build::Build;
use super::intent::{self, BuiltIn, has_an_answer};
use super::process::{Ending, MAX_OUTPUT_BYTES};
use super::running::{Ran, check_output};
use crate::student::check::{self, Checked, Expect};
use crate::text::{Message, grouped, msg};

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

impl Judge<'_> {
    /// An error means that the program could not be started, or that the user has stopped it.
    pub fn judge(self, n: usize) -> Result<Judged, Message> {
        let ran = self.build.run(n, self.time_limit)?;
        let mut judged = Judged {
            n,
            verdict: Verdict::Unreadable,
            time: ran.time,
            checked: None,
            note: None,
            built_in: None,
        };
        match ran.ending {
            Ending::OutOfTime => {
                judged.verdict = Verdict::Timeout;
                let seconds = self.time_limit.as_secs_f64().to_string();
                judged.note = Some(msg!("program.out-of-time", seconds = seconds));
            }
            Ending::Flooded => {
                judged.note = Some(msg!("program.flooded", limit = MAX_OUTPUT_BYTES >> 20));
            }
            Ending::Exited(_) | Ending::Stopped => self.judge_output(&ran, &mut judged)?,
        }
        Ok(judged)
    }

    fn judge_output(self, ran: &Ran, judged: &mut Judged) -> Result<(), Message> {
        let n = judged.n;
        let mut checked = check_output(&ran.output, n, self.expect);
        if checked.is_err() && intent::gives_no_solution(&ran.output, n) {
            checked = check_output("", n, self.expect.filter(|&expect| expect != Expect::Count));
        }
        if let Ok(first) = &checked
            && first.grade.is_right() != Some(true)
            && self.expect.is_none()
            && let Some(expect) = intent::other_task(self.build, first, n, self.time_limit)?
        {
            checked = check_output(&ran.output, n, Some(expect));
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
            && let Some(BuiltIn { n: own, is_right }) =
                intent::built_in(self.build, ran, n, self.time_limit)?
        {
            let verdict = match (is_right, &ran.crash) {
                (true, _) => Verdict::Right,
                (false, Some(_)) => Verdict::Crashed,
                (false, None) if check_output(&ran.output, own, self.expect).is_ok() => {
                    Verdict::Wrong
                }
                (false, None) => Verdict::Unreadable,
            };
            (judged.verdict, judged.checked, judged.built_in) =
                (Verdict::Unreadable, None, Some(own));
            judged.note = Some(msg!("program.built-in", n = own, verdict = verdict.name()));
        }
        Ok(())
    }
}
