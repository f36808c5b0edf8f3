//! Works out what a program was written to do, when its output is not the list of all solutions for
//! the N that it was given.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::run_result::{RunAtSize, RunResult, check_output, may_be_correct};
use crate::analysis::check::{CheckedOutput, ExpectedAnswer};
use nqueens_text::Message;

/// The sizes that may be recognized as a hard-coded N. A smaller board's answer is 0 or 1, which
/// any broken program may print.
const HARD_CODED_SIZES: RangeInclusive<usize> = 4..=14;
const MAX_PROMPT_LINES: usize = 3;
/// A board of this size has no solution.
const UNSOLVABLE_N: usize = 3;

pub struct HardCodedSize {
    pub n: usize,
    /// Whether the output is a correct answer for this N. If not, N was inferred from the source
    /// code alone.
    pub is_answered: bool,
}

/// The numbers in a source that may be the size of its board.
#[derive(Default)]
pub struct SizesInSource {
    /// All the candidate numbers in the source. This is `None` for an executable.
    pub all_numbers: Option<BTreeSet<usize>>,
    /// The numbers that are assigned to a name such as `n`, or passed to one of the program's
    /// functions.
    pub likely_sizes: BTreeSet<usize>,
    /// Whether the program reads the clock, in which case a number that it prints may be a time.
    pub reads_clock: bool,
}

impl SizesInSource {
    /// Returns the board size that the source points to, if there is exactly one.
    pub fn only_likely_size(&self) -> Option<usize> {
        if self.likely_sizes.len() == 1 { self.likely_sizes.first().copied() } else { None }
    }
}

/// Returns true if a short output can be taken to mean that there is no solution. If N really has
/// no solution, even a prompt alone is accepted. The `check` command cannot distinguish such an
/// output from a crash, but here it is known how the program ended.
pub fn implies_no_solution_exists(output: &str, n: usize) -> bool {
    let is_correct = |output, n| {
        check_output(output, n, None).is_ok_and(|checked| checked.grade.is_correct() == Some(true))
    };
    let is_short =
        output.lines().filter(|line| !line.trim().is_empty()).count() <= MAX_PROMPT_LINES;
    is_short && (is_correct("", n) || is_correct(output, UNSOLVABLE_N))
}

/// Detects a program that prints only the number of solutions, or only one solution, and returns
/// which of these tasks it solves.
pub fn detect_count_or_single_solution(
    run_at: RunAtSize,
    checked: &CheckedOutput,
    n: usize,
) -> Result<Option<ExpectedAnswer>, Message> {
    if checked.grade.meets_expectation(ExpectedAnswer::Count) == Some(true) {
        return Ok(Some(ExpectedAnswer::Count));
    }
    if !is_one_solution(checked) {
        return Ok(None);
    }
    // A broken search for all solutions can print exactly one by luck, but not on two board sizes.
    let other = if n == 8 { 6 } else { 8 };
    let output = run_at(other)?.output;
    let is_one_at = |n| {
        check_output(&output, n, Some(ExpectedAnswer::Any))
            .is_ok_and(|checked| checked.grade.read == 1)
    };
    if is_one_at(other) || is_one_at(n) { Ok(Some(ExpectedAnswer::Any)) } else { Ok(None) }
}

/// Finds the program's hard-coded N, if it has one. A correct program answers for that N whichever
/// N it is given. For an incorrect program, only the source code can show the hard-coded N.
pub fn find_hard_coded_size(
    sizes: &SizesInSource,
    run_at: RunAtSize,
    ran: &RunResult,
    n: usize,
) -> Result<Option<HardCodedSize>, Message> {
    // A printed board shows its own size, but a count may be correct for another size by chance.
    let is_plausible = |size: usize| match (sizes.only_likely_size(), &sizes.all_numbers) {
        (Some(meant), _) => size == meant || size + 1 == meant,
        (None, written) => written.as_ref().is_none_or(|written| written.contains(&size)),
    };
    let is_answer_for = |output: &str, size: usize| {
        may_be_correct(output, size)
            && check_output(output, size, None).is_ok_and(|checked| {
                let meets = |expect| checked.grade.meets_expectation(expect) == Some(true);
                has_an_answer(&checked)
                    && (checked.grade.valid > 0 || is_plausible(size))
                    && (meets(ExpectedAnswer::All)
                        || meets(ExpectedAnswer::Count)
                        || is_one_solution(&checked))
            })
    };
    if is_answer_for(&ran.output, n) && sizes.only_likely_size().is_none_or(|meant| meant == n) {
        return Ok(None);
    }
    // A list that starts with 0 can also be read as a solution for N - 1, so the sizes that appear
    // in the source are tried first.
    let mut others: Vec<usize> = HARD_CODED_SIZES.filter(|&size| size != n).collect();
    let is_written =
        |size| sizes.all_numbers.as_ref().is_some_and(|written| written.contains(&size));
    others.sort_by_key(|&size| (!sizes.likely_sizes.contains(&size), !is_written(size)));
    let Some(own) = others.into_iter().find(|&size| is_answer_for(&ran.output, size)) else {
        return Ok(match sizes.only_likely_size() {
            Some(own) if own != n && !ran.received_n => {
                Some(HardCodedSize { n: own, is_answered: false })
            }
            _ => None,
        });
    };
    let other = (5..).find(|&other| other != n && other != own).unwrap_or(n);
    let ignores_n = !ran.received_n || is_answer_for(&run_at(other)?.output, own);
    if !ignores_n {
        return Ok(None);
    }
    Ok(Some(HardCodedSize { n: own, is_answered: true }))
}

pub fn has_an_answer(checked: &CheckedOutput) -> bool {
    checked.grade.valid > 0 || checked.grade.count.is_some()
}

fn is_one_solution(checked: &CheckedOutput) -> bool {
    let grade = &checked.grade;
    grade.read == 1 && grade.valid == 1 && grade.count.is_none()
}
