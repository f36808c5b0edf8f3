//! Finds hints for a program that has been judged, by running it on small boards and then searching
//! for a fix.

use std::sync::Arc;
use std::time::Duration;

use nqueens_text::starter;

#[cfg(not(target_family = "wasm"))]
use super::fixing::search_for_fix;
use super::process::StopToken;
use super::program_runner::ProgramRunner;
use crate::analysis::help::{
    DebuggingHelp, FixOutcome, FixSearchProgress, SMALL_BOARDS, SmallBoardResults,
};
use crate::analysis::program::{JudgedRun, Termination};

/// The time limit for a small board. The user did not ask for that run, so a timeout there is
/// ignored.
const SMALL_TIME_LIMIT: Duration = Duration::from_secs(3);
/// Candidate edits are first tested on a board of at most this size. Boards up to this size are
/// therefore run even if the program has already given a wrong answer on a smaller board.
const LARGEST_TRIAL_BOARD: usize = 6;

/// Searches for a fix, if any run has failed. `stop` ends that search, and `on_progress` receives the
/// number of edits tried.
pub fn find(
    task: &ProgramRunner,
    judged: &JudgedRun,
    boards: Arc<SmallBoardResults>,
    stop: &StopToken,
    on_progress: &(dyn Fn(FixSearchProgress) + Sync),
) -> DebuggingHelp {
    let failures = boards.failures(judged);
    let text = &task.build.plan.source_containing_search().text;
    let outcome = if failures.is_empty() || task.language().is_none() {
        FixOutcome::NotNeeded
    } else if starter::is_mostly_unwritten(text) {
        FixOutcome::UnwrittenTests(starter::placeholder_condition_lines(text))
    } else {
        search_for_fix(task, judged, &failures, stop, on_progress)
    };
    DebuggingHelp {
        boards,
        fix_outcome: outcome,
        unedited_files: task.build.plan.project.other_file_names(),
    }
}

/// The search for a fix runs thousands of programs on several threads, and follows each as it runs.
#[cfg(target_family = "wasm")]
fn search_for_fix(
    _: &ProgramRunner,
    _: &JudgedRun,
    _: &[&JudgedRun],
    _: &StopToken,
    _: &dyn Fn(FixSearchProgress),
) -> FixOutcome {
    FixOutcome::NotAttempted(nqueens_text::msg!("fix.not-in-browser"))
}

pub fn run_small_boards(task: &ProgramRunner, asked: &JudgedRun) -> SmallBoardResults {
    let mut boards = SmallBoardResults::default();
    let reads_n = asked.received_n && asked.hard_coded_n.is_none() && !asked.is_inconclusive;
    if !reads_n {
        return boards;
    }
    for n in SMALL_BOARDS.filter(|&n| n != asked.n) {
        let has_smaller_failure = boards.failures(asked).first().is_some_and(|first| first.n < n);
        if n > LARGEST_TRIAL_BOARD && has_smaller_failure {
            break;
        }
        let Ok(judged) = task.judge(n, task.options.time_limit.min(SMALL_TIME_LIMIT)) else {
            break;
        };
        let has_ended = judged.ending == Termination::Exited;
        if has_ended && n < asked.n {
            boards.has_ended = true;
        }
        // If the trace has shown that this program's output is misread, a reading alone proves nothing.
        let may_be_misread = asked.trace_verdict.is_some()
            && judged.trace_verdict.is_none()
            && judged.needs_second_witness();
        if SmallBoardResults::is_failure(&judged) && !may_be_misread {
            boards.failed.push(judged);
        }
        if !has_ended {
            break;
        }
    }
    boards
}
