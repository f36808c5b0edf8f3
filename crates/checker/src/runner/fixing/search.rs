//! Goes through the edits until one holds, or the time is up.

use std::collections::HashSet;
use std::sync::{Arc, mpsc};

use super::batch::{Sieve, Sifted, sift};
use super::candidate::Candidate;
use super::confirming::{Examiner, LINES_COMPARED};
use super::{harmless, ranking, rules};
use crate::analysis::findings::Findings;
use crate::analysis::help::{EditCount, Fix, Quest, is_sound};
use crate::analysis::program::{Judge, Judged, Language, Ran, may_be_right};
use crate::runner::cause;
use crate::runner::plan::{Blueprint, BuildFor};
use crate::runner::process::Stop;
use crate::runner::sandbox::Sandbox;
use crate::runner::task::Task;
use nqueens_text::{Message, msg};

/// A program with more lines in use has far more edits than could be tried in that time.
const MOST_LINES: usize = 2_000;
/// The answers on these boards are the hardest to come to by chance, of those that take no time.
const SIFTED_AT: [usize; 3] = [6, 5, 4];
/// An edit that ran out of turns gets so many times as many later, since not every search prunes.
const SECOND_WIND: u64 = 40;
/// A pair is one of the likeliest edits that change the output, with any of the likeliest edits.
const FIRSTS: usize = 12;
const SECONDS: usize = 200;
const LONGEST_REMEMBERED: usize = 16 << 10;

struct Mender<'a> {
    examiner: Examiner<'a>,
    /// The program without its unused code. Its edits fit the whole program too.
    reduced: Arc<Blueprint>,
    /// The failure at whose N the edits are sifted.
    failure: &'a Judged,
    tell: &'a dyn Fn(EditCount),
    tries: EditCount,
    /// Many edits print the same.
    refused: HashSet<String>,
    /// Whether a fix that is right at a lone N has to be seen to search soundly, or only to search.
    prunes: bool,
    /// Whether the last edit printed several solutions, which no luck gives.
    lists_solutions: bool,
}

/// The edits that were no fix, but may be a part of one.
#[derive(Default)]
struct Leavings {
    built: Vec<Candidate>,
    /// With how far each one's answer is from the right one.
    changing: Vec<(u64, Candidate)>,
    unfinished: Vec<Candidate>,
}

pub fn search(
    task: &Task,
    asked: &Judged,
    failures: &[&Judged],
    stop: &Stop,
    tell: &dyn Fn(EditCount),
) -> Quest {
    let plan = task.build.plan.clone();
    let reduced = match stop.unless_requested(move || editable(&plan)) {
        Some(Ok(reduced)) => Arc::new(reduced),
        Some(Err(why)) => return Quest::Declined(why),
        None => return Quest::Stopped(EditCount::default()),
    };
    let (own_stop, (searching, ended)) = (&stop.within(), mpsc::channel::<()>());
    let at = |n: &usize| failures.iter().find(|failure| failure.n == *n);
    let mut mender = Mender {
        examiner: Examiner { task, asked, failures, stop: own_stop },
        reduced,
        failure: SIFTED_AT.iter().find_map(at).unwrap_or(&failures[0]),
        tell,
        tries: EditCount::default(),
        refused: HashSet::new(),
        prunes: false,
        lists_solutions: false,
    };
    let budget = task.terms.fix_budget;
    tell(mender.tries);
    let fix = std::thread::scope(|scope| {
        scope.spawn(move || ended.recv_timeout(budget).map_err(|_| own_stop.request()));
        let (_searching, warnings) = (searching, scope.spawn(|| warnings(task)));
        let fix = mender.seek().ok_or(own_stop.is_requested())?;
        let said = warnings.join().unwrap_or_default().filter(|_| !fix.changes[0].is_after);
        let warning =
            said.and_then(|said| cause::warning(&said, &task.build.folder.watched, fix.line()));
        Ok(Fix { warning, ..fix })
    });
    match fix {
        Ok(fix) => Quest::Found(Box::new(fix)),
        Err(_) if stop.is_requested() => Quest::Stopped(mender.tries),
        Err(true) => Quest::OutOfTime(mender.tries, budget.as_secs()),
        Err(false) => Quest::Fruitless(mender.tries),
    }
}

/// The program without its unused code. An error says why no edits of it are tried.
fn editable(plan: &Blueprint) -> Result<Blueprint, Message> {
    if plan.sandbox == Sandbox::Off
        && let Some(name) = harmless::first_unknown(&plan.project)
    {
        return Err(msg!("sandbox.no-edits", name = name));
    }
    let reduced = plan.without_unused_code();
    let text = reduced.syntax().map_or("", |syntax| &syntax.text);
    if text.lines().filter(|line| !line.trim().is_empty()).count() > MOST_LINES {
        return Err(msg!("fix.too-long", limit = MOST_LINES as u64));
    }
    Ok(reduced)
}

/// C and C++ are judged with warnings off, since newer compilers make errors of some.
fn warnings(task: &Task) -> Option<String> {
    let is_native = task.build.plan.source.language.is_some_and(Language::is_native);
    let again = if is_native { Some(task.build.again(BuildFor::Warning).ok()?) } else { None };
    let folder = &again.as_ref().unwrap_or(&task.build).folder;
    Some(folder.compiler_messages.clone())
}

impl Mender<'_> {
    fn seek(&mut self) -> Option<Fix> {
        let Examiner { task, stop, .. } = self.examiner;
        let reduced = self.reduced.clone();
        let syntax = reduced.syntax()?;
        let found = task.glance(self.failure, LINES_COMPARED, stop);
        let exploration = found.as_ref().and_then(|found| found.exploration.as_ref());
        self.prunes = exploration.is_some_and(|it| it.refuses_on_diagonals() || it.uses_masks());
        let own_plan = reduced.clone();
        let own_stop = stop.clone();
        let edits =
            stop.unless_requested(move || Some(rules::all(own_plan.syntax()?, &own_stop)))??;
        let singles = ranking::rank(edits, syntax, found.as_ref(), self.failure, stop);
        let mut left = Leavings::default();
        let fix = self.try_all(&singles, 1, &mut left);
        let unfinished =
            if self.prunes { Vec::new() } else { std::mem::take(&mut left.unfinished) };
        fix.or_else(|| self.try_all(&unfinished, SECOND_WIND, &mut left)).or_else(|| {
            let pairs = ranking::rank(pairs(left), syntax, None, self.failure, stop);
            self.try_all(&pairs, 1, &mut Leavings::default())
        })
    }

    fn try_all(&mut self, all: &[Candidate], wind: u64, left: &mut Leavings) -> Option<Fix> {
        let Examiner { task, stop, .. } = self.examiner;
        let mut fix = None;
        self.tries.planned += all.len();
        let reduced = self.reduced.clone();
        let sieve = Sieve::new(&reduced, &task.build.way, self.failure.n, wind, stop);
        sift(&sieve, all, &mut |index, sifted| {
            if self.may_hold(&all[index], sifted, left) {
                fix = self.examiner.confirm(&all[index]).filter(|fix| self.searches(fix));
            }
            self.tries.done += 1;
            (self.tell)(self.tries);
            fix.is_none() && !stop.is_requested()
        });
        fix
    }

    fn may_hold(&mut self, candidate: &Candidate, sifted: Sifted, left: &mut Leavings) -> bool {
        self.lists_solutions = false;
        let output = match sifted {
            Sifted::Untried => return true,
            Sifted::Unbuilt => return false,
            Sifted::Printed(output) => Some(output),
            Sifted::Crashed => None,
            Sifted::Unfinished => {
                left.unfinished.push(candidate.clone());
                None
            }
        };
        left.built.push(candidate.clone());
        let is_news = |output: &String| {
            !self.failure.printed(output)
                && !self.refused.contains(output)
                && may_be_right(output, self.failure.n)
        };
        let Some(output) = output.filter(is_news) else {
            return false;
        };
        let (task, run_at) = (self.examiner.task, |_| Ok(Ran::printing(output.clone())));
        let (sizes, expect) = (&task.build.plan.asking.sizes, task.terms.expect);
        let judge = Judge { sizes, doubt: None, run_at: &run_at, expect };
        let Ok(judged) = judge.printed(self.failure.n) else { return false };
        if let Some(grade) = judged.checked.as_ref().map(|checked| &checked.grade) {
            let (given, total) = (grade.count.unwrap_or(grade.valid), grade.total.unwrap_or(0));
            let distance =
                if given == 0 { u64::MAX } else { given.abs_diff(total) + grade.invalid };
            left.changing.push((distance, candidate.clone()));
            self.lists_solutions = grade.valid > 1;
        }
        let is_right = self.examiner.accepts(&judged);
        self.refused.extend((!is_right && output.len() < LONGEST_REMEMBERED).then_some(output));
        is_right
    }

    /// To be right on five boards, it has to search. On one, it may only be lucky, so its trace has to show it.
    fn searches(&self, fix: &Fix) -> bool {
        let is_seen = |run: &Findings| match &run.exploration {
            Some(it) => {
                is_sound(run) || (!self.prunes && !it.refuses_on_diagonals() && it.solutions() > 0)
            }
            None => !self.prunes && run.tracing.trace.records.len() > 4 * run.n * run.n,
        };
        fix.checked.len() > 1 || self.lists_solutions || fix.run.as_ref().is_some_and(is_seen)
    }
}

fn pairs(mut left: Leavings) -> Vec<Candidate> {
    let seconds = &left.built[..left.built.len().min(SECONDS)];
    let likeliest: Vec<Candidate> =
        left.changing.iter().take(FIRSTS).map(|(_, it)| it.clone()).collect();
    left.changing.sort_by_key(|&(distance, _)| distance);
    let nearest = left.changing.iter().take(FIRSTS).map(|(_, it)| it);
    let firsts = nearest.chain(&likeliest).chain(seconds.iter().take(FIRSTS));
    firsts.flat_map(|first| seconds.iter().filter_map(|second| first.with(second))).collect()
}
