//! Finds the reasons why a teacher has to review a program before its mark is entered.

use nqueens_text::{Lang, Message, msg};

use super::programs::Program;
use crate::analysis::check::ExpectedAnswer;
use crate::analysis::program::Verdict;
use crate::runner::{Diagnosis, SizeResult, SizeResults, mentions_missing_library};

/// Returns the first reason to withhold the mark of the program that counts for a student. `expect`
/// is the value of `--expect`.
pub fn reason_to_withhold_grade(
    program: &Program,
    diagnosis: &Diagnosis,
    expect: Option<ExpectedAnswer>,
) -> Option<Message> {
    if program.source.is_err() {
        return Some(msg!("withheld.unread-file"));
    }
    if let Some(file) = &program.withheld_import
        && diagnosis.marks.first_failure().is_some()
    {
        return Some(msg!("withheld.import", file = file.display().to_string()));
    }
    if program.features.is_copy_of_built_in_listing {
        return Some(msg!("withheld.listing"));
    }
    if diagnosis.search.shows_no_search() {
        return Some(msg!("withheld.table"));
    }
    if diagnosis.search.has_unexplained_answers {
        return Some(msg!("withheld.answers-in-source"));
    }
    reason_to_withhold_for_verdicts(&diagnosis.marks, expect)
}

pub fn reason_to_withhold_for_verdicts(
    marks: &SizeResults,
    expect: Option<ExpectedAnswer>,
) -> Option<Message> {
    marks.iter().find_map(|mark| reason_to_withhold_for_verdict(mark, expect))
}

fn reason_to_withhold_for_verdict(
    mark: &SizeResult,
    expect: Option<ExpectedAnswer>,
) -> Option<Message> {
    // A program that fails only because a library is missing here may work on another machine.
    let lacks_library = || {
        mark.note
            .as_ref()
            .is_some_and(|cause| mentions_missing_library(&cause.text(Lang::default())))
    };
    match mark.verdict {
        Verdict::Unreadable if mark.hard_coded_n.is_some() => Some(msg!("withheld.hard-coded")),
        Verdict::Unreadable => Some(msg!("withheld.no-verdict", n = mark.n)),
        Verdict::Timeout if mark.has_stalled => Some(msg!("withheld.stalled", n = mark.n)),
        Verdict::Crashed | Verdict::CompileError if lacks_library() => {
            Some(msg!("withheld.missing-library"))
        }
        Verdict::Right if mark.has_one_solution_only && expect.is_none() => {
            Some(msg!("withheld.one-solution"))
        }
        _ => None,
    }
}
