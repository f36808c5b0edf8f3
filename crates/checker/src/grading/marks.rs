//! One program's verdict at each N.

use std::ops::RangeInclusive;

use crate::analysis::program::{Ending, Judged, Source, Verdict};
use crate::runner::{BuildError, Stop, Task, Terms, names_missing_library};
use nqueens_text::{Lang, Message, msg};

/// A search shows its kind on this board, and is still short.
pub const TYPICAL_N: usize = 6;
/// After this many time-outs in a row, larger boards are not tried. One is not enough, because the
/// time to find a single solution does not grow regularly.
const MOST_TIMEOUTS: usize = 2;

/// One program at one N.
pub struct Mark {
    pub n: usize,
    pub verdict: Verdict,
    /// `None` if it was not run.
    pub seconds: Option<f64>,
    pub note: Option<Message>,
    pub built_in: Option<usize>,
    /// Why this verdict cannot be turned into a mark without a teacher's look.
    pub(super) doubt: Option<Message>,
}

pub struct Marks {
    pub marks: Vec<Mark>,
    /// `None` if it did not compile.
    pub(super) task: Option<Task>,
    /// The run to examine: the first that failed, or else a typical one.
    pub(super) clearest_run: Option<Judged>,
}

impl Marks {
    /// Runs a program at each size. An error is one that the program is not to blame for, such as a
    /// missing compiler.
    pub(super) fn of(
        source: &Result<Source, Message>,
        sizes: RangeInclusive<usize>,
        terms: &Terms,
        stop: &Stop,
    ) -> Result<Marks, Message> {
        if stop.is_requested() {
            return Err(msg!("program.interrupted"));
        }
        let built = match source {
            Ok(source) => Task::lazy(source.clone(), Terms { n: TYPICAL_N, ..terms.clone() }, stop),
            Err(why) => Err(BuildError::Unbuilt(why.clone())),
        };
        let task = match built {
            Ok(task) => task,
            Err(BuildError::Setup(error)) => return Err(error),
            Err(BuildError::Unbuilt(cause)) => {
                let doubt = match source {
                    Ok(_) => missing_library(&cause),
                    Err(_) => Some(msg!("withheld.unread-file")),
                };
                let mark = |n| Mark {
                    doubt: doubt.clone(),
                    ..Mark::not_run(n, Verdict::Unbuilt, cause.clone())
                };
                return Ok(Marks {
                    marks: sizes.map(mark).collect(),
                    task: None,
                    clearest_run: None,
                });
            }
        };
        let mut marks: Vec<Mark> = Vec::new();
        let mut clearest_run: Option<Judged> = None;
        for n in sizes {
            let timeouts = marks.iter().rev().take_while(|mark| mark.verdict == Verdict::Timeout);
            if timeouts.count() >= MOST_TIMEOUTS {
                marks.push(Mark::not_run(n, Verdict::Timeout, msg!("program.not-run")));
                continue;
            }
            let judged = task.judge(n, terms.time_limit)?;
            marks.push(Mark::of(&judged, terms));
            if clearest_run.as_ref().is_none_or(|clearest| is_clearer(&judged, clearest)) {
                clearest_run = Some(judged);
            }
        }
        Ok(Marks { marks, task: Some(task), clearest_run })
    }

    /// The first failure, unless that only shows that N is hard-coded.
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
        let failure = self.failure()?;
        (failure.built_in.is_none() && failure.seconds.is_some()).then_some(failure.n)
    }

    /// The sizes at which it was right.
    pub(super) fn right_sizes(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.marks.iter().filter(|mark| mark.verdict == Verdict::Right).map(|mark| mark.n)
    }

    pub fn passed(&self) -> usize {
        self.right_sizes().count()
    }

    /// The cause of its failure, or a remark on its right answers.
    pub fn note(&self) -> Option<&Message> {
        self.failure().or(self.marks.iter().find(|mark| mark.note.is_some()))?.note.as_ref()
    }

    pub(super) fn doubt(&self) -> Option<&Message> {
        self.marks.iter().find_map(|mark| mark.doubt.as_ref())
    }
}

impl Mark {
    fn not_run(n: usize, verdict: Verdict, why: Message) -> Mark {
        Mark { n, verdict, seconds: None, note: Some(why), built_in: None, doubt: None }
    }

    fn of(judged: &Judged, terms: &Terms) -> Mark {
        let note = match judged.verdict {
            Verdict::Right if judged.note.is_none() && judged.has_only_one_accepted() => {
                Some(msg!("grade.one-accepted"))
            }
            Verdict::Right => judged.note.clone(),
            _ => Some(judged.summary()),
        };
        let doubt = match judged.verdict {
            Verdict::Unreadable if judged.built_in.is_some() => Some(msg!("withheld.hard-coded")),
            Verdict::Unreadable => Some(msg!("withheld.no-verdict", n = judged.n)),
            Verdict::Timeout if matches!(judged.ending, Ending::Stalled(_)) => {
                Some(msg!("withheld.stalled", n = judged.n))
            }
            Verdict::Crashed => note.as_ref().and_then(missing_library),
            Verdict::Right if judged.has_only_one_accepted() && terms.expect.is_none() => {
                Some(msg!("withheld.one-solution"))
            }
            _ => None,
        };
        let seconds = Some((judged.time.as_secs_f64() * 1e3).round() / 1e3);
        Mark {
            n: judged.n,
            verdict: judged.verdict,
            seconds,
            note,
            built_in: judged.built_in,
            doubt,
        }
    }
}

/// The program may well run on a machine that has the library.
fn missing_library(cause: &Message) -> Option<Message> {
    names_missing_library(&cause.text(Lang::default())).then(|| msg!("withheld.missing-library"))
}

/// A run with a verdict shows more than one without, and a failure more than a success. Among failures
/// the smallest board is clearest, and among successes the most typical.
fn is_clearer(run: &Judged, other: &Judged) -> bool {
    let is_right = run.verdict == Verdict::Right;
    if run.is_excused != other.is_excused {
        other.is_excused
    } else if is_right != (other.verdict == Verdict::Right) {
        !is_right
    } else if is_right {
        run.n.abs_diff(TYPICAL_N) < other.n.abs_diff(TYPICAL_N)
    } else {
        run.n < other.n
    }
}
