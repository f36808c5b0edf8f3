//! The verdict on a program at one N.

use std::time::Duration;

use strum::IntoStaticStr;

use crate::student::check::Checked;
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
