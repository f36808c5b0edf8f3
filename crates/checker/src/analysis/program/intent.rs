//! What a program was written to do, where its output is not all the solutions for the N it was given.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::ran::{Ran, RunAt, check_output, may_be_right};
use crate::analysis::check::{Checked, Expect};
use nqueens_text::Message;

/// A smaller board's answer is 0 or 1, which any broken program may print.
const SIZES_BUILT_IN: RangeInclusive<usize> = 4..=14;
const MAX_PROMPT_LINES: usize = 3;
const UNSOLVABLE: usize = 3;

pub struct BuiltIn {
    pub n: usize,
    /// False if only the source says that it is this N.
    pub is_answered: bool,
}

/// The numbers in a source that may be the size of its board.
#[derive(Default)]
pub struct Sizes {
    /// `None` for an executable.
    pub written: Option<BTreeSet<usize>>,
    /// Those that have a name such as `n`, or are given to one of its functions.
    pub meant: BTreeSet<usize>,
    /// Whether it reads the clock, so that a number which it prints may be a time.
    pub reads_clock: bool,
}

impl Sizes {
    pub fn only_meant(&self) -> Option<usize> {
        self.meant.first().copied().filter(|_| self.meant.len() == 1)
    }
}

/// Whether an output says that there is no solution. Where there is none, a prompt alone will do:
/// `check` cannot tell that from a crash, but here it is known how the program ended.
pub fn gives_no_solution(output: &str, n: usize) -> bool {
    let is_right = |output, n| {
        check_output(output, n, None).is_ok_and(|checked| checked.grade.is_right() == Some(true))
    };
    let is_short =
        output.lines().filter(|line| !line.trim().is_empty()).count() <= MAX_PROMPT_LINES;
    is_short && (is_right("", n) || is_right(output, UNSOLVABLE))
}

/// The count, or one solution, if that is what it gives.
pub fn other_task(run_at: RunAt, checked: &Checked, n: usize) -> Result<Option<Expect>, Message> {
    if checked.grade.meets(Expect::Count) == Some(true) {
        return Ok(Some(Expect::Count));
    } else if !is_one_solution(checked) {
        return Ok(None);
    }
    // A broken search for all can come to one solution by luck, but not on two boards.
    let other = if n == 8 { 6 } else { 8 };
    let output = run_at(other)?.output;
    let is_one_at = |n| {
        check_output(&output, n, Some(Expect::Any)).is_ok_and(|checked| checked.grade.read == 1)
    };
    Ok((is_one_at(other) || is_one_at(n)).then_some(Expect::Any))
}

/// For a right program it is the N that the output answers, whatever N is given. Of a wrong one,
/// only the source can tell.
pub fn built_in(
    sizes: &Sizes,
    run_at: RunAt,
    ran: &Ran,
    n: usize,
) -> Result<Option<BuiltIn>, Message> {
    // Boards show their own size. A count may be right for another size by chance.
    let is_plausible = |size: usize| match (sizes.only_meant(), &sizes.written) {
        (Some(meant), _) => size == meant || size + 1 == meant,
        (None, written) => written.as_ref().is_none_or(|written| written.contains(&size)),
    };
    let answers = |output: &str, size: usize| {
        may_be_right(output, size)
            && check_output(output, size, None).is_ok_and(|checked| {
                let meets = |expect| checked.grade.meets(expect) == Some(true);
                has_an_answer(&checked)
                    && (checked.grade.valid > 0 || is_plausible(size))
                    && (meets(Expect::All) || meets(Expect::Count) || is_one_solution(&checked))
            })
    };
    if answers(&ran.output, n) && sizes.only_meant().is_none_or(|meant| meant == n) {
        return Ok(None);
    }
    // A list that starts with 0 also reads as one of the size below, so the source has the first say.
    let mut others: Vec<usize> = SIZES_BUILT_IN.filter(|&size| size != n).collect();
    let is_written = |size| sizes.written.as_ref().is_some_and(|written| written.contains(&size));
    others.sort_by_key(|&size| (!sizes.meant.contains(&size), !is_written(size)));
    let Some(own) = others.into_iter().find(|&size| answers(&ran.output, size)) else {
        let own = sizes.only_meant().filter(|&own| own != n && !ran.got_n);
        return Ok(own.map(|n| BuiltIn { n, is_answered: false }));
    };
    let other = (5..).find(|&other| other != n && other != own).unwrap_or(n);
    let is_own = !ran.got_n || answers(&run_at(other)?.output, own);
    Ok(is_own.then_some(BuiltIn { n: own, is_answered: true }))
}

pub fn has_an_answer(checked: &Checked) -> bool {
    checked.grade.valid > 0 || checked.grade.count.is_some()
}

fn is_one_solution(checked: &Checked) -> bool {
    let grade = &checked.grade;
    grade.read == 1 && grade.valid == 1 && grade.count.is_none()
}
