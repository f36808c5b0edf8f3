//! The first thing that a traced search does wrong, and the line of its source that does it.
//! This is asked only of a program whose output is wrong.

use std::collections::BTreeMap;

use super::code::{LineRoles, Role};
use super::exploration::{Exploration, Trial, last_loop, last_test};
use super::holder::Storage;
use super::stale::{self, Stale};
use super::trials::Testing;
use crate::engine::{BoardLine, Clash, Reasons, Square};
use crate::student::trace::Trace;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub instant: usize,
    pub line: usize,
    pub kind: MistakeKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MistakeKind {
    /// A test let an attacked queen through.
    Attacked(Clash),
    /// A test refused a safe square.
    Refused(Square, Option<Stale>),
    /// A loop ended, or a call returned, before this safe square.
    Untried(Square),
    /// A queen was kept, and the search did not go on to this safe square.
    NotDeeper {
        queen: Square,
        safe: Square,
    },
    Repeated(Square),
    OffBoard,
    /// The masks that a call was given allow an attacked square, or leave out a safe one.
    MaskAllows(Clash),
    MaskOmits(Square),
    /// It fills the board without a test, so the fault is in its test of a full board.
    FullBoardTest,
    /// The exception or the signal that ended the program.
    Error(String),
}

/// What the output has shown.
#[derive(Clone, Copy)]
pub struct Evidence {
    /// How many solutions it claims.
    pub claimed: Option<u64>,
    /// Whether stopping at the first solution is no fault.
    pub may_stop: bool,
}

pub fn first(
    exploration: &Exploration,
    trace: &Trace,
    code: &LineRoles,
    evidence: Evidence,
) -> Option<Mistake> {
    let mut below: BTreeMap<Option<usize>, Vec<&Trial>> = BTreeMap::new();
    for trial in &exploration.trials {
        below.entry(trial.stretch.owner).or_default().push(trial);
    }
    let audit = Audit { exploration, trace, code, below, uses_masks: exploration.uses_masks() };
    if let Some(mistake) = audit.full_board_test(evidence) {
        return Some(mistake);
    }
    let in_a_trial = (0..exploration.trials.len()).find_map(|trial| audit.trial(trial));
    let stops_at =
        exploration.trials.last().filter(|_| evidence.may_stop && exploration.stops_at_first());
    let is_before_stop =
        |mistake: &Mistake| stops_at.is_none_or(|last| mistake.instant < last.stretch.start);
    let owners = (0..exploration.nodes.len()).map(Some).chain([None]);
    let has_calls = exploration.holder.shape != Storage::Pile;
    let in_a_loop = owners
        .filter_map(
            |owner| if has_calls { audit.level(owner) } else { audit.level_of_pile(owner?) },
        )
        .filter(is_before_stop);
    in_a_trial.into_iter().chain(in_a_loop).min_by_key(|mistake| mistake.instant)
}

struct Audit<'a> {
    exploration: &'a Exploration,
    trace: &'a Trace,
    code: &'a LineRoles,
    /// The trials of each node's loop, and of the outermost caller's.
    below: BTreeMap<Option<usize>, Vec<&'a Trial>>,
    uses_masks: bool,
}

impl Audit<'_> {
    fn line(&self, instant: usize) -> usize {
        self.trace.records[instant].line
    }

    fn trial(&self, index: usize) -> Option<Mistake> {
        let (exploration, trial) = (self.exploration, &self.exploration.trials[index]);
        let stretch = &trial.stretch;
        let Some(instant) = stretch.placed_at else {
            let square = trial.square.filter(|_| exploration.is_safe(trial))?;
            let instant = trial.tested_at.unwrap_or(stretch.start);
            let stale = stale::find(exploration, self.trace, self.code, trial);
            return Some(Mistake {
                instant,
                line: self.line(instant),
                kind: MistakeKind::Refused(square, stale),
            });
        };
        let at = |line, kind| Some(Mistake { instant, line, kind });
        let Some(square) = trial.square else {
            return at(self.loop_line(trial), MistakeKind::OffBoard);
        };
        let mut earlier = self.below[&stretch.owner]
            .iter()
            .take_while(|other| other.stretch.start < stretch.start);
        let queens = exploration.path(trial.parent);
        if earlier.any(|other| other.square == trial.square) || queens.contains(&square) {
            return at(self.loop_line(trial), MistakeKind::Repeated(square));
        }
        match exploration.search.attacker(&queens, square) {
            Some(clash) if self.uses_masks => {
                at(self.masks_line(stretch.owner)?, MistakeKind::MaskAllows(clash))
            }
            Some(clash) => at(self.lax_line(trial, clash.line), MistakeKind::Attacked(clash)),
            None if stretch.child.is_none() => self.not_deeper(index, instant),
            None => None,
        }
    }

    /// The line that moved the loop on to a trial's square, or else the line that called for it.
    fn loop_line(&self, trial: &Trial) -> usize {
        let stretch = &trial.stretch;
        if self.exploration.holder.shape == Storage::Pile {
            let instant = last_loop(self.trace, self.code, stretch.call, stretch.start);
            return self.line(instant.unwrap_or(stretch.start));
        }
        let line = match (&self.exploration.testing, stretch.owner) {
            (Testing::InLoop(_), Some(_)) => self.trace.line_before(stretch.call, stretch.start),
            _ => self.loop_around(stretch.call),
        };
        line.unwrap_or(self.line(stretch.start))
    }

    /// The last `for` or `while` that the caller of a call ran, or else the line of the call.
    fn loop_around(&self, call: usize) -> Option<usize> {
        let (caller, start) = (self.trace.calls[call].parent?, self.trace.calls[call].start);
        let instant = last_loop(self.trace, self.code, caller, start);
        instant.map(|instant| self.line(instant)).or(self.trace.calling_line(call))
    }

    fn masks_line(&self, node: Option<usize>) -> Option<usize> {
        self.trace.calling_line(self.exploration.nodes[node?].call)
    }

    /// The test that should have refused a queen on this kind of line: the one that refuses others
    /// there, or else on the other diagonal, or else the last that she passed.
    fn lax_line(&self, trial: &Trial, along: BoardLine) -> usize {
        let exploration = self.exploration;
        let refusing = |wanted: Reasons| {
            let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
            for other in exploration.trials.iter().filter(|other| other.stretch.kept_at.is_none()) {
                if let (Some(square), Some(instant)) = (other.square, other.tested_at)
                    && Reasons::against(square, exploration.path(other.parent).into_iter())
                        == wanted
                {
                    *counts.entry(self.line(instant)).or_default() += 1;
                }
            }
            counts.into_iter().max_by_key(|&(_, count)| count).map(|(line, _)| line)
        };
        // A test that never refuses anything is the likeliest of all. A `while` only repeats one.
        let has_refused = |line: usize| {
            let mut refused =
                exploration.trials.iter().filter(|other| other.stretch.kept_at.is_none());
            refused.any(|other| other.tested_at.is_some_and(|instant| self.line(instant) == line))
        };
        let passed = trial.stretch.start..trial.stretch.kept_at.unwrap_or(0);
        let is_test = |&line: &usize| {
            self.code.role(line) == Role::Test && !self.code.has_word(line, "while")
        };
        let idle = passed
            .map(|instant| self.line(instant))
            .filter(is_test)
            .find(|&line| !has_refused(line));
        let other_diagonal = match along {
            BoardLine::Rising => refusing(BoardLine::Falling.into()),
            BoardLine::Falling => refusing(BoardLine::Rising.into()),
            BoardLine::Row | BoardLine::Column => None,
        };
        let last = trial.tested_at.or(trial.stretch.kept_at).unwrap_or(trial.stretch.start);
        refusing(along.into()).or(idle).or(other_diagonal).unwrap_or(self.line(last))
    }

    /// The safe squares that the search has to try after these queens. There are none if any empty
    /// level has none, since a search that looks ahead may give up then.
    fn to_try(&self, queens: &[Square], tried: &[&Trial]) -> Vec<Square> {
        let (holder, search) = (&self.exploration.holder, &self.exploration.search);
        let safe = |level: usize| -> Vec<Square> {
            let squares = (0..search.n).map(|choice| search.order.square(level, choice));
            squares.filter(|&square| search.attacker(queens, square).is_none()).collect()
        };
        let is_empty =
            |&level: &usize| queens.iter().all(|&queen| search.order.locate(queen).0 != level);
        let empty: Vec<usize> = (0..search.n).filter(is_empty).collect();
        let is_hopeless = tried.is_empty() && empty.iter().any(|&level| safe(level).is_empty());
        let is_unseen = self.exploration.is_last_level_unseen && empty.len() == 1;
        if empty.is_empty() || is_hopeless || is_unseen {
            return Vec::new();
        }
        let level = match tried.iter().find_map(|trial| trial.square) {
            Some(square) => search.order.locate(square).0,
            None if holder.is_descending => empty[empty.len() - 1],
            None => empty[0],
        };
        safe(level)
            .into_iter()
            .filter(|&square| tried.iter().all(|trial| trial.square != Some(square)))
            .collect()
    }

    fn not_deeper(&self, index: usize, kept_at: usize) -> Option<Mistake> {
        let (exploration, trial) = (self.exploration, &self.exploration.trials[index]);
        let safe = *self.to_try(&exploration.path(Some(index)), &[]).first()?;
        let end = trial.stretch.end?;
        let mut own = trial.stretch.lines.iter().copied().filter(|&instant| instant >= kept_at);
        let instant =
            own.rfind(|&instant| last_test(self.trace, self.code, instant..instant + 1).is_some());
        let (instant, kind) =
            (instant.unwrap_or(end), MistakeKind::NotDeeper { queen: trial.square?, safe });
        Some(Mistake { instant, line: self.line(instant), kind })
    }

    /// Looks at a node's loop as the node returns, or at the outermost caller's as the program ends.
    fn level(&self, owner: Option<usize>) -> Option<Mistake> {
        let exploration = self.exploration;
        let tried = self.tried(owner);
        let (call, above) = match owner {
            Some(node) => (exploration.nodes[node].call, exploration.trial_of[node]),
            None => (self.trace.calls[tried.first()?.stretch.call].parent?, None),
        };
        let has_no_queen_yet = owner
            .is_none_or(|node| exploration.holder.queens_at(exploration.nodes[node].depth) == 0);
        let is_kept =
            above.is_some_and(|trial| exploration.trials[trial].stretch.kept_at.is_some());
        if !has_no_queen_yet && !is_kept {
            return None;
        }
        let end = self.trace.calls[call].end?;
        let square = *self.to_try(&exploration.path(above), tried).first()?;
        let lines = self.trace.own_lines(call);
        let loop_at = lines.iter().copied().find(|&instant| self.code.is_loop(self.line(instant)));
        // A function's last line may well be a `return`.
        let exits_early =
            lines.iter().any(|&instant| instant + 2 < end && self.code.is_exit(self.line(instant)));
        if self.uses_masks && loop_at.is_some() && !exits_early {
            let line = above.and(self.masks_line(owner)).unwrap_or(self.line(end));
            return Some(Mistake { instant: end, line, kind: MistakeKind::MaskOmits(square) });
        }
        let line = if tried.is_empty() {
            let own_test =
                lines.iter().rev().find_map(|&at| last_test(self.trace, self.code, at..at + 1));
            self.line(loop_at.or(own_test).unwrap_or(end))
        } else {
            self.line_that_cuts_short(tried, &lines, square)
        };
        Some(Mistake { instant: end, line, kind: MistakeKind::Untried(square) })
    }

    /// Without calls, a level is over when the queen before it comes off. The last branch decided that.
    fn level_of_pile(&self, node: usize) -> Option<Mistake> {
        let exploration = self.exploration;
        let (above, tried) = (exploration.trial_of[node]?, self.tried(Some(node)));
        let stretch = &exploration.trials[above].stretch;
        let square = *self.to_try(&exploration.path(Some(above)), tried).first()?;
        let is_branch = |&instant: &usize| {
            self.trace.records[instant].call == stretch.call
                && self.code.role(self.line(instant)) > Role::Other
        };
        let instant = (stretch.start..stretch.end?).rfind(is_branch).or(stretch.end)?;
        Some(Mistake { instant, line: self.line(instant), kind: MistakeKind::Untried(square) })
    }

    fn tried(&self, owner: Option<usize>) -> &[&Trial] {
        self.below.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// A `return` or a `break` in the loop's last turn, or else the loop itself.
    fn line_that_cuts_short(&self, tried: &[&Trial], lines: &[usize], missed: Square) -> usize {
        let last = tried[tried.len() - 1];
        let loop_line = self.loop_line(last);
        let choice = self.exploration.search.order.locate(missed).1 as i64;
        if tried.iter().any(|trial| trial.stretch.pick.1 > choice) {
            return loop_line;
        }
        let since = last.stretch.kept_at.unwrap_or(last.stretch.start);
        let later =
            lines.iter().filter(|&&instant| instant > since).map(|&instant| self.line(instant));
        later
            .take_while(|&line| line != loop_line)
            .find(|&line| self.code.is_exit(line))
            .unwrap_or(loop_line)
    }

    /// A program that comes to more full boards than it claims has a test for them.
    fn full_board_test(&self, evidence: Evidence) -> Option<Mistake> {
        let exploration = self.exploration;
        let is_full = |(_, trial): &(usize, &Trial)| trial.before + 1 == exploration.search.n;
        let full: Vec<(usize, &Trial)> = exploration.kept().filter(is_full).collect();
        let (_, false_one) = full.iter().find(|&&(index, _)| !exploration.is_solution(index))?;
        if exploration.refuses_on_diagonals()
            || self.uses_masks
            || full.len() as u64 <= evidence.claimed?
        {
            return None;
        }
        let stretch = &false_one.stretch;
        let instant = last_test(self.trace, self.code, stretch.kept_at?..stretch.end?)?;
        Some(Mistake { instant, line: self.line(instant), kind: MistakeKind::FullBoardTest })
    }
}
