//! A closer look at the program that counts for a student: its kind of search, and its slip.

use std::sync::Arc;

use super::crew::Crew;
use super::marks::Marked;
use crate::runner::{Stop, Task, helping};
use crate::student::findings::Findings;
use crate::student::help::{Explanation, Help};
use crate::student::program::{Judged, Source, Verdict};
use crate::student::search_kind::SearchKind;

/// A right program's kind of search shows in so many lines, and a mistake at a small N in so many.
const LINES_FOR_KIND: usize = 4_000;
const LINES_FOR_MISTAKE: usize = 30_000;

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
    /// Uses up the program's build.
    pub fn of(marked: &mut Marked, crew: &Crew, stop: &Stop) -> Study {
        let own_n = marked.marks.iter().find_map(|mark| mark.built_in);
        let (Some(mut task), Some(mut judged)) = (marked.task.take(), marked.telling.take()) else {
            return Study::default();
        };
        task.terms.n = own_n.unwrap_or(judged.n);
        if judged.n != task.terms.n {
            let Ok(own) = crew.beside_others(|| task.verdict()) else { return Study::default() };
            judged = own;
        }
        judged.built_in = own_n;
        if judged.verdict == Verdict::Right {
            let findings = crew.beside_others(|| task.glance(&judged, LINES_FOR_KIND, stop));
            return Study {
                kind: findings.and_then(|it| SearchKind::of(&it, true)),
                diagnosis: None,
            };
        }
        Study::of_failure(&task, judged, crew, stop)
    }

    fn of_failure(task: &Task, judged: Judged, crew: &Crew, stop: &Stop) -> Study {
        let findings = crew.beside_others(|| task.glance(&judged, LINES_FOR_MISTAKE, stop));
        // The search for a fix has a budget of time, and uses every core.
        let help = crew.alone(|| helping::help(task, &judged, stop, &|_| {}));
        let explanation = findings.as_ref().map(|it| Explanation::new(it, &judged, &help));
        let mended = help.fix().and_then(|fix| SearchKind::of(fix.run.as_ref()?, true));
        let kind = mended.or_else(|| SearchKind::of(findings.as_ref()?, false));
        let diagnosis = Diagnosis {
            source: task.watched(),
            judged: judged.into(),
            findings: findings.map(Arc::new),
            help: help.into(),
            explanation: explanation.unwrap_or_default().into(),
        };
        Study { kind, diagnosis: Some(diagnosis) }
    }
}
