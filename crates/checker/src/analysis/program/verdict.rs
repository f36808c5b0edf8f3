//! The verdict on a program at one N.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use strum::IntoStaticStr;

use super::ran::{Ending, Ran, check_output};
use crate::analysis::check::{Checked, Expect};
use nqueens_text::{Message, grouped, msg};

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
    pub ending: Ending,
    /// Even after a right answer.
    pub has_crashed: bool,
    /// False if N surely never reached it.
    pub got_n: bool,
    /// Whether it has no verdict for this N, because it may never have had that N or the sandbox
    /// stopped it.
    pub is_excused: bool,
    output_hash: u64,
}

impl Verdict {
    pub fn name(self) -> Message {
        msg!(format!("verdict.{}", self.into_str()))
    }
}

impl Judged {
    /// Before its output has been read.
    pub fn new(n: usize, ran: &Ran) -> Judged {
        Judged {
            n,
            verdict: Verdict::Unreadable,
            time: ran.time,
            checked: None,
            note: None,
            built_in: None,
            ending: ran.ending,
            has_crashed: ran.crash.is_some(),
            got_n: ran.got_n,
            is_excused: false,
            output_hash: hash(&ran.output),
        }
    }

    /// Withdraws the verdict, since the failure may not be the program's fault.
    pub(super) fn excuse(&mut self, why: Message) {
        self.verdict = Verdict::Unreadable;
        self.checked = None;
        self.note = Some(why);
        self.is_excused = true;
    }

    pub fn for_built_in(self, n: usize) -> Judged {
        Judged { n, built_in: Some(n), ..self }
    }

    /// Whether it is right only because one solution was enough.
    pub fn has_only_one_accepted(&self) -> bool {
        let is_short = |Checked { grade, .. }: &Checked| {
            grade.expect == Expect::Any && grade.total.is_none_or(|total| grade.valid < total)
        };
        self.verdict == Verdict::Right && self.checked.as_ref().is_some_and(is_short)
    }

    pub fn printed(&self, output: &str) -> bool {
        hash(output) == self.output_hash
    }

    /// Whether another run's output gives the same answer. Its timings may differ.
    pub fn agrees_with(&self, output: &str) -> bool {
        let is_about_answer = matches!(self.verdict, Verdict::Right | Verdict::Wrong);
        let Some(own) = self.checked.as_ref().filter(|_| is_about_answer) else { return true };
        // A number beside the boards may have been taken for a timing.
        let has_count = own.grade.count.is_some() || own.grade.read == 0;
        let figures = |Checked { grade, .. }: &Checked| {
            (grade.read, grade.valid, grade.count.filter(|_| has_count))
        };
        self.printed(output)
            || match check_output(output, self.n, Some(own.grade.expect)) {
                Ok(other) => figures(&other) == figures(own),
                Err(_) => figures(own) == (0, 0, None),
            }
    }

    /// What the output came to, or why there is none to judge.
    pub fn summary(&self) -> Message {
        let grade = self.checked.as_ref().map(|checked| &checked.grade);
        let Some(grade) = grade.filter(|_| matches!(self.verdict, Verdict::Right | Verdict::Wrong))
        else {
            return self.note.clone().unwrap_or(msg!("word.plain", text = ""));
        };
        let printed =
            grade.count.and(self.checked.as_ref()).and_then(|it| it.reading.quoted_count());
        match (printed, grade.total) {
            (Some(count), Some(total)) if grade.count != Some(total) => {
                msg!("check.wrong-count", count = count, total = total)
            }
            (Some(count), _) if grade.read == 0 => msg!("check.count", count = count),
            (None, Some(total)) if grade.read == 0 && total > 0 => {
                msg!("program.prints-none", total = total)
            }
            _ if self.verdict == Verdict::Right => msg!("program.prints", count = grade.valid),
            (_, Some(total)) if (grade.read, grade.valid) == (1, 1) && total > 1 => {
                msg!("program.prints-one", total = total)
            }
            (_, total) => msg!(
                if grade.invalid > 0 { "program.prints-invalid" } else { "program.prints-of" },
                invalid = grade.invalid,
                read = grade.read,
                valid = grade.valid,
                total = total.map_or("?".to_owned(), grouped)
            ),
        }
    }
}

fn hash(output: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(output)
}
