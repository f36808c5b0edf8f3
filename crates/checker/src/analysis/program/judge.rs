//! Decides the verdict on a program at one N, from its output alone.

use super::intent::{self, HardCodedSize, has_an_answer};
use super::run_result::{RunAtSize, RunResult, Termination, check_output};
use super::{JudgedRun, SizesInSource, Verdict};
use crate::analysis::check::{self, ExpectedAnswer};
use nqueens_text::{Message, msg};

/// An error whose name contains one of these words can end a search early.
const FATAL_ERROR_NAMES: [&str; 4] = ["Index", "Recursion", "StackOverflow", "SIGSEGV"];
const END_OF_INPUT_ERRORS: [&str; 2] = ["EOFError", "NoSuchElementException"];

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub sizes: &'a SizesInSource,
    /// The reason, if any, to suspect that a wrong answer was caused by how N was passed to the
    /// program.
    pub doubt: Option<&'a Message>,
    pub run_at: RunAtSize<'a>,
    pub expect: Option<ExpectedAnswer>,
}

impl Judge<'_> {
    pub fn judge(self, n: usize) -> Result<JudgedRun, Message> {
        let ran = (self.run_at)(n)?;
        let mut judged = JudgedRun::new(n, &ran);
        match ran.ending {
            Termination::OutOfTime(limit) => {
                judged.verdict = Verdict::Timeout;
                let seconds = limit.as_secs_f64().to_string();
                judged.note = Some(msg!("program.out-of-time", seconds = seconds));
            }
            Termination::Stalled(limit) => {
                judged.verdict = Verdict::Timeout;
                let seconds = limit.as_secs_f64().to_string();
                judged.note = Some(msg!("program.stalled", seconds = seconds));
            }
            Termination::InfiniteLoop => {
                judged.verdict = Verdict::Timeout;
                judged.note = Some(msg!("program.infinite-loop"));
            }
            Termination::TooMuchOutput(limit) => {
                judged.note = Some(msg!("program.flooded", limit = limit >> 20));
            }
            Termination::OutOfMemory(limit) => {
                judged.verdict = Verdict::Crashed;
                judged.note = Some(msg!("program.out-of-memory", limit = limit >> 30));
            }
            Termination::OutOfDisk(limit) => {
                judged.verdict = Verdict::Crashed;
                judged.note = Some(msg!("program.out-of-disk", limit = limit >> 20));
            }
            Termination::TooManyProcesses(limit) => {
                judged.verdict = Verdict::Crashed;
                judged.note = Some(msg!("program.too-many-processes", limit = limit));
            }
            Termination::Exited => self.judge_output(&ran, &mut judged)?,
        }
        if judged.verdict != Verdict::Right
            && let Some(obstacle) = &ran.obstacle
        {
            judged.mark_inconclusive(obstacle.clone());
            return Ok(judged);
        }
        if judged.verdict != Verdict::Right
            && (ran.ending == Termination::Exited || self.doubt.is_some())
        {
            self.withdraw_verdict_if_n_not_received(&ran, &mut judged)?;
        }
        Ok(judged)
    }

    /// Judges an output that is known to be for this N, without looking for a hard-coded N.
    pub fn judge_output_only(self, n: usize) -> Result<JudgedRun, Message> {
        let ran = (self.run_at)(n)?;
        let mut judged = JudgedRun::new(n, &ran);
        self.judge_output(&ran, &mut judged)?;
        Ok(judged)
    }

    fn judge_output(self, ran: &RunResult, judged: &mut JudgedRun) -> Result<(), Message> {
        let n = judged.n;
        let mut checked = check_output(&ran.output, n, self.expect);
        if checked.is_err() && intent::implies_no_solution_exists(&ran.output, n) {
            checked =
                check_output("", n, self.expect.filter(|&expect| expect != ExpectedAnswer::Count));
        }
        if let Ok(checked) = &mut checked
            && self.sizes.reads_clock
            && checked.grade.read > 0
            && checked.reading.has_bare_count()
            && checked.grade.count != checked.grade.total
        {
            checked.grade.count = None;
        }
        if let Ok(first) = &checked
            && first.grade.is_correct() != Some(true)
            && self.expect.is_none()
            && let Some(expect) = intent::detect_count_or_single_solution(self.run_at, first, n)?
        {
            let count = first.grade.count;
            checked = check_output(&ran.output, n, Some(expect));
            if let Ok(checked) = &mut checked {
                checked.grade.count = count;
            }
            judged.note = Some(msg!(format!("program.taken-as-{}", expect.into_str())));
        }
        let mut is_correct = checked.as_ref().ok().and_then(|checked| checked.grade.is_correct());
        if self.expect.is_none()
            && checked.as_ref().is_ok_and(|checked| checked.grade.is_complete_list_twice())
        {
            is_correct = Some(true);
            judged.note = Some(msg!("program.listed-twice"));
        }
        let has_an_answer = checked.as_ref().is_ok_and(has_an_answer);
        let is_only_the_first = self.expect.is_none()
            && checked.as_ref().is_ok_and(|checked| checked.grade.expect == ExpectedAnswer::Any);
        let was_cut_short = |cause: &str| {
            is_only_the_first && FATAL_ERROR_NAMES.iter().any(|name| cause.contains(name))
        };
        // A pause such as "Press Enter to exit" fails at the end of the input. The answer before it
        // may be correct, even if it cannot be read.
        let may_have_only_paused = |cause: &str| {
            ran.received_n
                && ran.output.trim().lines().count() > 1
                && END_OF_INPUT_ERRORS.iter().any(|name| cause.contains(name))
        };
        judged.verdict = match (is_correct, &ran.crash) {
            (Some(true), Some(cause)) if has_an_answer && !was_cut_short(cause) => {
                judged.note = Some(msg!("program.crashed-after", cause = cause.clone()));
                Verdict::Right
            }
            (None, Some(cause)) if may_have_only_paused(cause) => {
                judged.note = checked.as_ref().err().cloned();
                Verdict::Unreadable
            }
            (_, Some(cause)) => {
                judged.note = Some(msg!("word.plain", text = cause.clone()));
                Verdict::Crashed
            }
            (Some(true), None) => Verdict::Right,
            (Some(false), None) => Verdict::Wrong,
            (None, None) => {
                let no_total = msg!("check.no-total", most = check::MAX_COUNTED_N);
                judged.note = Some(checked.as_ref().err().cloned().unwrap_or(no_total));
                Verdict::Unreadable
            }
        };
        judged.checked = checked.ok();
        Ok(())
    }

    /// Withdraws the verdict if the program may never have received this N.
    fn withdraw_verdict_if_n_not_received(
        self,
        ran: &RunResult,
        judged: &mut JudgedRun,
    ) -> Result<(), Message> {
        let n = judged.n;
        let why = match intent::find_hard_coded_size(self.sizes, self.run_at, ran, n)? {
            Some(HardCodedSize { n: own, is_answered }) => {
                let mut as_own = JudgedRun::new(own, ran);
                self.judge_output(ran, &mut as_own)?;
                let verdict = if is_answered { Verdict::Right } else { as_own.verdict };
                judged.hard_coded_n = Some(own);
                msg!("program.hard-coded", n = own, verdict = verdict.name())
            }
            None if !ran.received_n
                && ran.crash.is_none()
                && self.sizes.only_likely_size() != Some(n) =>
            {
                self.doubt.cloned().unwrap_or(msg!("program.never-read"))
            }
            None => {
                let Some(doubt) = self.doubt else { return Ok(()) };
                doubt.clone()
            }
        };
        judged.mark_inconclusive(why);
        Ok(())
    }
}
