//! Whether an edit is a fix: it is built by itself, and judged as the program was.

use std::collections::BTreeSet;
use std::time::Duration;

use rayon::prelude::*;
use similar::{ChangeTag, TextDiff};

use super::candidate::Candidate;
use crate::analysis::check::Expect;
use crate::analysis::findings::Findings;
use crate::analysis::help::{Fix, SMALL_BOARDS};
use crate::analysis::program::{Judged, Source, Verdict};
use crate::runner::process::Stop;
use crate::runner::running;
use crate::runner::task::Task;

/// As much of a run as is compared with the other, and as shows whether it searches.
pub const LINES_COMPARED: usize = 20_000;
const TIME_LIMIT: Duration = Duration::from_secs(5);

pub struct Examiner<'a> {
    pub task: &'a Task,
    /// The verdict at the N that was asked for, and the runs that were not right.
    pub asked: &'a Judged,
    pub failures: &'a [&'a Judged],
    pub stop: &'a Stop,
}

impl Examiner<'_> {
    /// Every N at which a fix has to be right.
    fn sizes(&self) -> Vec<usize> {
        // A program may crash before it has come to read N.
        let may_read =
            self.asked.got_n || (self.asked.has_crashed && self.task.build.plan.asking.reads.any());
        let small = SMALL_BOARDS.filter(|_| may_read && self.asked.built_in.is_none());
        Vec::from_iter(BTreeSet::from_iter(
            self.failures.iter().map(|failure| failure.n).chain(small),
        ))
    }

    /// Whether it is right, and still does what the program did. Taking out the count, or stopping at
    /// the first solution, would also make a program right.
    pub fn accepts(&self, judged: &Judged) -> bool {
        let Some(new) = judged.checked.as_ref().filter(|_| judged.verdict == Verdict::Right) else {
            return false;
        };
        let keeps_task = |old: &&Judged| match old.checked.as_ref().map(|checked| &checked.grade) {
            Some(old) => {
                (old.read == 0 || new.grade.read > 0)
                    && (old.count.is_none() || new.grade.count.is_some() || old.read == 0)
                    && (new.grade.expect != Expect::Any
                        || old.expect == Expect::Any
                        || (old.valid <= 1 && old.count.is_none_or(|_| old.read == 0)))
            }
            None => {
                old.verdict != Verdict::Unreadable || new.grade.read > 0 || judged.note.is_none()
            }
        };
        new.grade.total == Some(0) || self.failures.iter().all(keeps_task)
    }

    pub fn confirm(&self, candidate: &Candidate) -> Option<Fix> {
        let source = self.task.watched();
        let text = candidate.edits.apply(&source.text);
        let (edited, terms) = (self.task.edited(&text, self.stop).ok()?, &self.task.terms);
        let run = |&n: &usize| {
            let time_limit = if SMALL_BOARDS.contains(&n) {
                terms.time_limit.min(TIME_LIMIT)
            } else {
                terms.time_limit
            };
            let judged = running::judge(&edited.build, n, terms.expect, time_limit).ok()?;
            Some(judged).filter(|judged| self.accepts(judged) && !judged.has_crashed)
        };
        let runs: Vec<Judged> = self.sizes().par_iter().map(run).collect::<Option<_>>()?;
        let shown = runs.iter().find(|run| run.n == self.asked.n).unwrap_or(&runs[0]);
        let run = edited.glance(shown, LINES_COMPARED, self.stop);
        let checked = runs.iter().map(|run| run.n).collect();
        Some(fix(&source, &text, candidate, checked, run))
    }
}

fn fix(
    source: &Source,
    text: &str,
    candidate: &Candidate,
    checked: Vec<usize>,
    run: Option<Findings>,
) -> Fix {
    let diff = TextDiff::from_lines(&*source.text, text);
    let (mut kept_lines, mut touched) = (Vec::new(), String::new());
    for change in diff.iter_all_changes() {
        if change.tag() != ChangeTag::Insert {
            kept_lines.push(change.new_index().map(|index| index + 1));
        }
        if change.tag() != ChangeTag::Equal {
            touched += change.value();
        }
    }
    // `patch` compares the ends of the lines too.
    let has_returns =
        std::fs::read(&source.path).is_ok_and(|bytes| bytes.windows(2).any(|it| it == b"\r\n"));
    let [old, new] =
        [&*source.text, text].map(|it| it.replace('\n', if has_returns { "\r\n" } else { "\n" }));
    let name = source.name();
    let patch = TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string();
    Fix {
        changes: candidate.changes.clone(),
        patch,
        checked,
        kept_lines,
        touched,
        run,
        warning: None,
    }
}
