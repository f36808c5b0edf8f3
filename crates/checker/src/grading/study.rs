//! A closer look at the program that counts for a student: its kind of search, and its bug.

use std::sync::Arc;

use super::marks::{Marks, TYPICAL_N};
use super::workers::JobLock;
use crate::analysis::findings::Findings;
use crate::analysis::help::{Explanation, Help};
use crate::analysis::program::{Judged, Source, Verdict};
use crate::analysis::search_kind::SearchKind;
use crate::runner::{Stop, Task, helping};

/// A right program's kind of search shows in so many lines, and a mistake at a small N in so many.
const LINES_FOR_KIND: usize = 4_000;
const LINES_FOR_MISTAKE: usize = 30_000;
/// On a smaller board a search is too short to be told from a table.
const SMALLEST_SEARCH: usize = 4;

#[derive(Default)]
pub struct Study {
    pub kind: Option<SearchKind>,
    pub diagnosis: Option<Diagnosis>,
}

/// Of a run that was not right.
pub struct Diagnosis {
    pub source: Source,
    pub judged: Arc<Judged>,
    pub findings: Option<Arc<Findings>>,
    pub help: Arc<Help>,
    pub explanation: Arc<Explanation>,
}

impl Diagnosis {
    /// The line to change, or else the line at which the run goes wrong.
    pub fn line(&self) -> Option<usize> {
        let mistake = self.explanation.mistake.as_ref().map(|mistake| mistake.line);
        self.help.fix().map(|fix| fix.line()).or(mistake)
    }
}

impl Study {
    /// Takes the program's build out of `marks`, and removes it at the end.
    pub fn of(marks: &mut Marks, lock: &JobLock, stop: &Stop) -> Study {
        let own_n = marks.marks.iter().find_map(|mark| mark.built_in);
        let (Some(mut task), Some(mut judged)) = (marks.task.take(), marks.clearest_run.take())
        else {
            return Study::default();
        };
        if stop.is_requested() {
            return Study::default();
        }
        task.terms.n = own_n.unwrap_or(judged.n);
        if judged.n != task.terms.n {
            let Ok(own) = lock.beside_others(|| task.verdict()) else { return Study::default() };
            judged = own;
        }
        judged.built_in = own_n;
        let kind = lock.beside_others(|| kind_of_right_runs(&task, &judged, marks, stop));
        if judged.verdict == Verdict::Right || kind == Some(SearchKind::None) {
            return Study { kind, diagnosis: None };
        }
        Study::of_failure(&task, judged, lock, stop)
    }

    fn of_failure(task: &Task, judged: Judged, lock: &JobLock, stop: &Stop) -> Study {
        let findings = lock.beside_others(|| task.glance(&judged, LINES_FOR_MISTAKE, stop));
        // The search for a fix has a budget of time, and uses every core.
        let help = lock.alone(|| helping::help(task, &judged, stop, &|_| {}));
        let explanation = findings.as_ref().map(|it| Explanation::new(it, &judged, &help));
        let fixed_kind = help.fix().and_then(|fix| SearchKind::of(fix.run.as_ref()?, true));
        let kind = fixed_kind.or_else(|| SearchKind::of(findings.as_ref()?, false));
        let diagnosis = Diagnosis {
            source: task.watched(),
            judged: judged.into(),
            findings: findings.map(Arc::new),
            help: help.into(),
            explanation: explanation.unwrap_or_default().into(),
        };
        // The fixed program is not the student's, and a table is reported only from the student's own run.
        Study { kind: kind.filter(|&kind| kind != SearchKind::None), diagnosis: Some(diagnosis) }
    }
}

/// How the program came to its right answers. A table may be right for only some sizes, or serve
/// only the large ones, so the clearest run alone does not settle it.
fn kind_of_right_runs(
    task: &Task,
    clearest: &Judged,
    marks: &Marks,
    stop: &Stop,
) -> Option<SearchKind> {
    let kind_at = |n: usize| {
        let new_run =
            if n == clearest.n { None } else { Some(task.judge(n, task.terms.time_limit).ok()?) };
        let judged = new_run.as_ref().unwrap_or(clearest);
        if judged.verdict != Verdict::Right {
            return None;
        }
        SearchKind::of(&task.glance(judged, LINES_FOR_KIND, stop)?, true)
    };
    if clearest.built_in.is_some() {
        return kind_at(clearest.n);
    }
    let largest = marks.right_sizes().next_back()?;
    let kind = match marks.right_sizes().find(|&n| n >= TYPICAL_N) {
        Some(typical) => kind_at(typical),
        None if largest >= SMALLEST_SEARCH => kind_at(TYPICAL_N).or_else(|| kind_at(largest)),
        None if marks.failure().is_none() => kind_at(TYPICAL_N),
        None => None,
    };
    let names_total = |&n: &usize| n > TYPICAL_N && task.has_total_in_source(n);
    match marks.right_sizes().rfind(names_total).and_then(kind_at) {
        Some(SearchKind::None) => Some(SearchKind::None),
        _ => kind,
    }
}
