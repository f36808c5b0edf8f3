//! Climbs the rungs for a program that has its verdict: the small boards, and then the search for a fix.

use std::time::Duration;

use super::fixing;
use super::process::Stop;
use super::task::Task;
use crate::analysis::help::{EditCount, Help, Quest, SMALL_BOARDS, SmallBoards};
use crate::analysis::program::{Ending, Judged};
use nqueens_text::starter;

/// A run that nobody asked for is not waited for any longer, and then counts for nothing.
const SMALL_TIME_LIMIT: Duration = Duration::from_secs(3);
/// Edits are sifted on a board of up to this size, so it has to be known which of those fail.
const SIFTED: usize = 6;

/// `stop` ends the search for a fix.
pub fn help(task: &Task, judged: &Judged, stop: &Stop, tell: &(dyn Fn(EditCount) + Sync)) -> Help {
    let boards = small_boards(task, judged);
    let failures = boards.failures(judged);
    let has_work = !failures.is_empty() && task.build.plan.syntax().is_some();
    let text = &task.build.plan.watched().text;
    let quest = if !has_work {
        Quest::Needless
    } else if starter::is_blank(text) {
        Quest::Unwritten(starter::unwritten_tests(text))
    } else {
        fixing::search(task, judged, &failures, stop, tell)
    };
    Help { boards, quest, unedited: task.build.plan.project.unwatched() }
}

fn small_boards(task: &Task, asked: &Judged) -> SmallBoards {
    let mut boards = SmallBoards::default();
    let takes_n = asked.got_n && asked.built_in.is_none() && !asked.is_excused;
    for n in SMALL_BOARDS.filter(|&n| takes_n && n != asked.n) {
        if n > SIFTED && boards.failures(asked).first().is_some_and(|first| first.n < n) {
            break;
        }
        let Ok(judged) = task.judge(n, task.terms.time_limit.min(SMALL_TIME_LIMIT)) else {
            break;
        };
        let has_ended = judged.ending == Ending::ByItself;
        boards.has_ended |= has_ended && n < asked.n;
        if SmallBoards::is_failure(&judged, asked) {
            boards.failed.push(judged);
        }
        if !has_ended {
            break;
        }
    }
    boards
}
