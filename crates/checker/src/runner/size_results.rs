//! Collects a program's verdict at each N.

use std::ops::RangeInclusive;

use nqueens_text::{Message, msg};

use super::program_runner::ProgramRunner;
use crate::analysis::program::{JudgedRun, Termination, Verdict};

/// A board of this size is large enough to show the kind of search, and small enough to trace
/// quickly.
pub const TYPICAL_N: usize = 6;
/// After this many timeouts in a row, larger boards are not tried. A single timeout is not enough,
/// because the time to find one solution does not grow steadily with N.
const MAX_TIMEOUTS: usize = 2;

/// One program's verdict at one N.
#[derive(Clone)]
pub struct SizeResult {
    pub n: usize,
    pub verdict: Verdict,
    /// The running time, or `None` if the program was not run at this size.
    pub seconds: Option<f64>,
    pub note: Option<Message>,
    /// The board size that the program solved instead of `n`, if its N is hard-coded.
    pub hard_coded_n: Option<usize>,
    /// Whether the run reached the wall-clock limit before it had used up its processor time, as a
    /// program that sleeps or waits does.
    pub has_stalled: bool,
    /// Whether the run counts as correct only because a single solution was accepted.
    pub has_one_solution_only: bool,
}

/// One program's verdicts, from the smallest N up.
#[derive(Clone, Default)]
pub struct SizeResults(Vec<SizeResult>);

impl SizeResults {
    /// Runs a program at each size. Also returns the run that is most worth examining: the first
    /// that failed, or else a typical one.
    pub(super) fn judge_each_size(
        task: &ProgramRunner,
        sizes: RangeInclusive<usize>,
    ) -> Result<(SizeResults, JudgedRun), Message> {
        let time_limit = task.options.time_limit;
        let mut clearest_run = task.judge(*sizes.start(), time_limit)?;
        let mut marks = vec![SizeResult::new(&clearest_run)];
        for n in sizes.skip(1) {
            let timeouts = marks.iter().rev().take_while(|mark| mark.verdict == Verdict::Timeout);
            if timeouts.count() >= MAX_TIMEOUTS {
                marks.push(SizeResult::not_run(n, Verdict::Timeout, msg!("program.not-run")));
                continue;
            }
            let judged = task.judge(n, time_limit)?;
            marks.push(SizeResult::new(&judged));
            if is_better_to_examine(&judged, &clearest_run) {
                clearest_run = judged;
            }
        }
        Ok((SizeResults(marks), clearest_run))
    }

    pub(super) fn from_compile_error(sizes: RangeInclusive<usize>, cause: &Message) -> SizeResults {
        SizeResults(
            sizes.map(|n| SizeResult::not_run(n, Verdict::CompileError, cause.clone())).collect(),
        )
    }

    pub fn iter(&self) -> std::slice::Iter<'_, SizeResult> {
        self.0.iter()
    }

    pub(super) fn hard_coded_n(&self) -> Option<usize> {
        self.iter().find_map(|mark| mark.hard_coded_n)
    }

    /// Returns the failure at the smallest N. A failure that is caused by a hard-coded N is
    /// returned only if there is no other failure.
    pub fn first_failure(&self) -> Option<&SizeResult> {
        let failures = self.iter().filter(|mark| mark.verdict != Verdict::Right);
        failures.min_by_key(|mark| mark.hard_coded_n.is_some())
    }

    pub fn verdict(&self) -> Message {
        match self.first_failure() {
            None => Verdict::Right.name(),
            Some(SizeResult { hard_coded_n: Some(own), .. }) => {
                msg!("verdict.hard-coded", n = *own)
            }
            Some(mark) => mark.verdict.name(),
        }
    }

    pub fn first_failing_size(&self) -> Option<usize> {
        let failure = self.first_failure()?;
        let was_run = failure.seconds.is_some();
        if was_run && failure.hard_coded_n.is_none() { Some(failure.n) } else { None }
    }

    /// Returns the board sizes at which the program was correct.
    pub fn passed_sizes(&self) -> impl Iterator<Item = usize> {
        self.iter().filter(|mark| mark.verdict == Verdict::Right).map(|mark| mark.n)
    }

    pub fn passed_count(&self) -> usize {
        self.passed_sizes().count()
    }

    /// Returns the cause of the program's failure, or else a remark on its correct answers.
    pub fn note(&self) -> Option<&Message> {
        self.first_failure().or(self.iter().find(|mark| mark.note.is_some()))?.note.as_ref()
    }
}

impl SizeResult {
    fn not_run(n: usize, verdict: Verdict, why: Message) -> SizeResult {
        SizeResult {
            n,
            verdict,
            seconds: None,
            note: Some(why),
            hard_coded_n: None,
            has_stalled: false,
            has_one_solution_only: false,
        }
    }

    fn new(judged: &JudgedRun) -> SizeResult {
        let note = match judged.verdict {
            Verdict::Right if judged.note.is_none() && judged.passed_with_one_solution() => {
                Some(msg!("grade.one-accepted"))
            }
            Verdict::Right => judged.note.clone(),
            _ => Some(judged.summary()),
        };
        SizeResult {
            n: judged.n,
            verdict: judged.verdict,
            seconds: Some((judged.time.as_secs_f64() * 1e3).round() / 1e3),
            note,
            hard_coded_n: judged.hard_coded_n,
            has_stalled: matches!(judged.ending, Termination::Stalled(_)),
            has_one_solution_only: judged.passed_with_one_solution(),
        }
    }
}

/// Returns whether `run` is more worth examining than `other`. A run with a verdict beats a run
/// without one, and a failure beats a success. Among failures the smallest board wins, and among
/// successes the most typical size.
fn is_better_to_examine(run: &JudgedRun, other: &JudgedRun) -> bool {
    let is_correct = run.verdict == Verdict::Right;
    if run.is_inconclusive != other.is_inconclusive {
        other.is_inconclusive
    } else if is_correct != (other.verdict == Verdict::Right) {
        !is_correct
    } else if is_correct {
        run.n.abs_diff(TYPICAL_N) < other.n.abs_diff(TYPICAL_N)
    } else {
        run.n < other.n
    }
}
