//! The order in which edits are tried. It changes how soon a fix is found, and never what counts as one.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::candidate::Candidate;
use crate::analysis::findings::Findings;
use crate::analysis::help::{Explanation, Mistake, MistakeKind, Slip, is_sound};
use crate::analysis::program::{Ending, Judged};
use crate::analysis::trace::{Extent, UsedCell};
use crate::runner::process::Stop;
use crate::runner::syntax::{Function, Syntax, line};

/// The lines that run this shortly before a mistake are suspects.
const JUST_BEFORE: usize = 40;

/// What the trace says of where to look.
#[derive(Default)]
struct Leads {
    mistake: Option<Mistake>,
    suspects: BTreeSet<usize>,
    /// The lines of functions that were never called, and of a search that was sound.
    cleared: BTreeSet<usize>,
    likely: Vec<Slip>,
}

/// The likeliest first, and each text only once. The list is cut short if `stop` is requested.
pub fn rank(
    mut all: Vec<Candidate>,
    syntax: &Syntax,
    found: Option<&Findings>,
    judged: &Judged,
    stop: &Stop,
) -> Vec<Candidate> {
    let leads = found.map(|found| leads(syntax, found, judged)).unwrap_or_default();
    for candidate in &mut all {
        let change = candidate.changes[0];
        candidate.cost +=
            3 * i32::from(leads.cleared.contains(&change.line) && change.slip != Slip::Call)
                - i32::from(leads.suspects.contains(&change.line))
                - i32::from(leads.mistake.as_ref().is_some_and(|it| it.line == change.line))
                - 2 * i32::from(leads.likely.contains(&change.slip));
    }
    all.sort_by_key(|candidate| candidate.cost);
    let hasher = RandomState::new();
    let mut seen = HashSet::from([hasher.hash_one(&syntax.text)]);
    all.retain(|candidate| {
        !stop.is_requested() && seen.insert(hasher.hash_one(candidate.edits.apply(&syntax.text)))
    });
    all
}

fn leads(syntax: &Syntax, found: &Findings, judged: &Judged) -> Leads {
    let trace = &found.tracing.trace;
    let lines = |from: usize, to: usize| trace.records[from.min(to)..to].iter().map(|it| it.line);
    let mut leads = Leads { mistake: Explanation::suspicion(found, judged), ..Leads::default() };
    if let Some(mistake) = &leads.mistake {
        leads
            .suspects
            .extend(lines(mistake.instant.saturating_sub(JUST_BEFORE), mistake.instant + 1));
        leads
            .likely
            .extend(matches!(mistake.kind, MistakeKind::Refused(_, Some(_))).then_some(Slip::Undo));
    }
    leads.likely.extend((judged.ending != Ending::ByItself).then_some(Slip::Step));
    leads.likely.extend(UsedCell::first_overrun(trace, found.n).map(|_| Slip::Size));
    let ran: BTreeSet<usize> = lines(0, trace.records.len()).collect();
    let has_solved = found.exploration.as_ref().is_some_and(|it| it.solutions() > 0);
    for function in Function::all(syntax).iter().filter(|_| found.tracing.extent == Extent::Whole) {
        let own = line(function.body)..=function.body.end_position().row + 1;
        if ran.range(own.clone()).next().is_none() {
            leads.cleared.extend(own);
        }
    }
    if let Some(exploration) = found.exploration.as_ref().filter(|_| has_solved && is_sound(found))
    {
        let refused = exploration.trials.iter().filter(|trial| trial.stretch.kept_at.is_none());
        leads
            .cleared
            .extend(refused.flat_map(|it| lines(it.stretch.start, it.tested_at.unwrap_or(0))));
    }
    leads
}
