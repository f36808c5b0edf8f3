//! Coming to the verdict on a program at one N. It comes from the output alone.

use super::intent::{self, BuiltIn, has_an_answer};
use super::ran::{Ending, Ran, RunAt, check_output};
use super::{Judged, Source, Verdict};
use crate::student::check::{self, Expect};
use crate::text::{Message, msg};

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub source: &'a Source,
    pub run_at: RunAt<'a>,
    pub expect: Option<Expect>,
}

impl Judge<'_> {
    pub fn judge(self, n: usize) -> Result<Judged, Message> {
        let ran = (self.run_at)(n)?;
        let mut judged = Judged {
            n,
            verdict: Verdict::Unreadable,
            time: ran.time,
            checked: None,
            note: None,
            built_in: None,
        };
        match ran.ending {
            Ending::OutOfTime(limit) => {
                judged.verdict = Verdict::Timeout;
                let seconds = limit.as_secs_f64().to_string();
                judged.note = Some(msg!("program.out-of-time", seconds = seconds));
            }
            Ending::Flooded(limit) => {
                judged.note = Some(msg!("program.flooded", limit = limit >> 20));
            }
            Ending::OutOfMemory(limit) => {
                judged.verdict = Verdict::Crashed;
                judged.note = Some(msg!("program.out-of-memory", limit = limit >> 30));
            }
            Ending::ByItself => self.judge_output(&ran, &mut judged)?,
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
            && let Some(expect) = intent::other_task(self.run_at, first, n)?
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
                intent::built_in(self.source, self.run_at, ran, n)?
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
