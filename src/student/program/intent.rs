//! What a program was written to do, where its output is not all the solutions for the N it was given.

use std::ops::RangeInclusive;

use super::Source;
use super::ran::{Ran, RunAt, check_output};
use crate::student::check::{Checked, Expect};
use crate::text::Message;

/// A smaller board's answer is 0 or 1, which any broken program may print.
const SIZES_BUILT_IN: RangeInclusive<usize> = 4..=14;
const MAX_PROMPT_LINES: usize = 3;
const UNSOLVABLE: usize = 3;

pub struct BuiltIn {
    pub n: usize,
    pub is_right: bool,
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
    source: &Source,
    run_at: RunAt,
    ran: &Ran,
    n: usize,
) -> Result<Option<BuiltIn>, Message> {
    let answers = |output: &str, size: usize| {
        check_output(output, size, None).is_ok_and(|checked| {
            let meets = |expect| checked.grade.meets(expect) == Some(true);
            has_an_answer(&checked)
                && (meets(Expect::All) || meets(Expect::Count) || is_one_solution(&checked))
        })
    };
    let is_written = |size: &usize| source.language.is_none() || source.has_word(&size.to_string());
    let mut sizes = SIZES_BUILT_IN.filter(|&size| size != n).filter(is_written);
    let Some(own) = sizes.find(|&size| answers(&ran.output, size)) else {
        let own = source.fixed_size(SIZES_BUILT_IN).filter(|&own| own != n);
        return Ok(own.map(|n| BuiltIn { n, is_right: false }));
    };
    let other = (5..).find(|&other| other != n && other != own).unwrap_or(n);
    Ok(answers(&run_at(other)?.output, own).then_some(BuiltIn { n: own, is_right: true }))
}

pub fn has_an_answer(checked: &Checked) -> bool {
    checked.grade.valid > 0 || checked.grade.count.is_some()
}

fn is_one_solution(checked: &Checked) -> bool {
    let grade = &checked.grade;
    grade.read == 1 && grade.valid == 1 && grade.count.is_none()
}
