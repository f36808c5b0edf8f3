//! One program's verdict at each N.

use std::ops::RangeInclusive;

use super::gather::Submission;
use crate::cli::program::{self, JudgeArgs};
use crate::runner::{BuildError, Stop, Task};
use crate::student::program::{Judged, Source, Verdict};
use crate::student::queens::Hints;
use crate::text::{Message, msg};

/// A search shows its kind on this board, and is still short.
const TYPICAL_N: usize = 6;

/// One program at one N.
pub struct Mark {
    pub n: usize,
    pub verdict: Verdict,
    /// `None` if it was not run.
    pub seconds: Option<f64>,
    pub note: Option<Message>,
    pub built_in: Option<usize>,
}

pub struct Marked {
    pub marks: Vec<Mark>,
    /// `None` if it did not build.
    pub task: Option<Task>,
    /// The run to look into: the first that failed, or else a typical one.
    pub telling: Option<Judged>,
}

impl Marked {
    /// The first, unless that only shows that N is built in.
    pub fn failure(&self) -> Option<&Mark> {
        let failures = self.marks.iter().filter(|mark| mark.verdict != Verdict::Right);
        failures.min_by_key(|mark| mark.built_in.is_some())
    }

    pub fn verdict(&self) -> Message {
        match self.failure() {
            None => Verdict::Right.name(),
            Some(Mark { built_in: Some(own), .. }) => msg!("verdict.built-in", n = *own),
            Some(mark) => mark.verdict.name(),
        }
    }

    pub fn fails_at(&self) -> Option<usize> {
        let failure =
            self.failure().filter(|mark| mark.built_in.is_none() && mark.seconds.is_some());
        failure.map(|mark| mark.n)
    }

    pub fn passed(&self) -> usize {
        self.marks.iter().filter(|mark| mark.verdict == Verdict::Right).count()
    }

    /// The cause of its failure, or a remark on its right answers.
    pub fn note(&self) -> Option<&Message> {
        self.failure().or(self.marks.iter().find(|mark| mark.note.is_some()))?.note.as_ref()
    }
}

pub struct Marker<'a> {
    pub sizes: RangeInclusive<usize>,
    pub judging: &'a JudgeArgs,
    pub stop: &'a Stop,
}

impl Marker<'_> {
    /// An error is one that no program is to blame for, such as a missing compiler.
    pub fn mark(&self, submission: &Submission) -> Result<Marked, Message> {
        let unrun =
            |n, verdict, note| Mark { n, verdict, seconds: None, note: Some(note), built_in: None };
        if self.stop.is_requested() {
            return Err(msg!("program.interrupted"));
        }
        let task = match self.build(submission) {
            Ok(task) => task,
            Err(BuildError::Setup(error)) => return Err(error),
            Err(BuildError::Unbuilt(cause)) => {
                let marks = self.sizes.clone().map(|n| unrun(n, Verdict::Unbuilt, cause.clone()));
                return Ok(Marked { marks: marks.collect(), task: None, telling: None });
            }
        };
        let (mut marks, mut telling) = (Vec::<Mark>::new(), None);
        for n in self.sizes.clone() {
            // Each N takes several times the last, but a search for one solution is not so regular.
            let timeouts =
                marks.iter().rev().take_while(|mark| mark.verdict == Verdict::Timeout).count();
            if timeouts >= 2 {
                marks.push(unrun(n, Verdict::Timeout, msg!("program.not-run")));
                continue;
            }
            let judged = task.judge(n, self.judging.time_limit)?;
            marks.push(mark(&judged));
            telling = telling.into_iter().chain([judged]).min_by_key(dullness);
        }
        Ok(Marked { marks, task: Some(task), telling })
    }

    fn build(&self, submission: &Submission) -> Result<Task, BuildError> {
        let source = program::read(&submission.path).map_err(BuildError::Unbuilt)?;
        let terms = self.judging.terms(TYPICAL_N, Hints::default());
        Task::lazy(Source { known_as: submission.name.clone(), ..source }, terms, self.stop)
    }
}

fn mark(judged: &Judged) -> Mark {
    let note = match judged.verdict {
        Verdict::Right if judged.note.is_none() && judged.has_only_one_accepted() => {
            Some(msg!("grade.one-accepted"))
        }
        Verdict::Right => judged.note.clone(),
        _ => Some(judged.summary()),
    };
    let seconds = Some((judged.time.as_secs_f64() * 1e3).round() / 1e3);
    Mark { n: judged.n, verdict: judged.verdict, seconds, note, built_in: judged.built_in }
}

/// Least for the run that tells most.
fn dullness(judged: &Judged) -> (bool, bool, usize) {
    let is_right = judged.verdict == Verdict::Right;
    (judged.is_excused, is_right, if is_right { judged.n.abs_diff(TYPICAL_N) } else { judged.n })
}
