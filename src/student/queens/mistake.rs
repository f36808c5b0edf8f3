//! The line of its source at which a traced search makes the first mistake that the audit finds.
//! This is asked only of a program whose output is wrong.

use std::collections::BTreeMap;

use super::exploration::{Exploration, Trial, last_loop, last_test};
use super::holder::Storage;
use super::stale::{self, Stale};
use super::trials::Testing;
use crate::engine::{BoardLine, Clash, Event, Reasons, Square};
use crate::student::audit::{self, Audit, Fault, Rules};
use crate::student::trace::{Role, Trace};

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

pub fn first(exploration: &Exploration, trace: &Trace, evidence: Evidence) -> Option<Mistake> {
    let blamer = Blamer { exploration, trace, uses_masks: exploration.uses_masks() };
    if let Some(mistake) = blamer.full_board_test(evidence) {
        return Some(mistake);
    }
    let timed = exploration.timed_events();
    let audit = audited(exploration, trace, &timed, evidence);
    let on_board = audit.mistake.and_then(|(index, fault)| match (fault, audit.queens) {
        (Fault::Untried(square), 0) => blamer.first_level(square),
        _ => blamer.blame(&exploration.trials[timed[index].1], fault),
    });
    // A queen off the board has no event.
    let off_board =
        exploration.trials.iter().filter(|trial| trial.square.is_none()).find_map(|trial| {
            let (instant, line) = (trial.stretch.placed_at?, blamer.loop_line(trial));
            Some(Mistake { instant, line, kind: MistakeKind::OffBoard })
        });
    on_board.into_iter().chain(off_board).min_by_key(|mistake| mistake.instant)
}

/// True if the search is sound, and leaves out squares only as the mirror images of others.
pub fn is_mirrored(exploration: &Exploration, trace: &Trace, evidence: Evidence) -> bool {
    let audit = audited(exploration, trace, &exploration.timed_events(), evidence);
    audit.is_mirrored && audit.mistake.is_none()
}

fn audited(
    exploration: &Exploration,
    trace: &Trace,
    timed: &[(usize, usize, Event)],
    evidence: Evidence,
) -> Audit {
    let rules = Rules {
        is_whole: trace.calls[exploration.calls()[0]].end.is_some(),
        shows_first_level: true,
        shows_last_level: !exploration.is_last_level_unseen,
        shows_tests: true,
        may_stop: evidence.may_stop && exploration.stops_at_first(),
        may_look_ahead: true,
    };
    audit::audit(&exploration.search, timed.iter().map(|&(.., event)| event), rules)
}

struct Blamer<'a> {
    exploration: &'a Exploration,
    trace: &'a Trace,
    uses_masks: bool,
}

impl Blamer<'_> {
    fn line(&self, instant: usize) -> usize {
        self.trace.records[instant].line
    }

    /// `trial` is that of the event at fault.
    fn blame(&self, trial: &Trial, fault: Fault) -> Option<Mistake> {
        let stretch = &trial.stretch;
        let as_placed = |line, kind| Some(Mistake { instant: stretch.placed_at?, line, kind });
        match (fault, stretch.child) {
            (Fault::Refused(square), _) => {
                let instant = trial.tested_at.unwrap_or(stretch.start);
                let stale = stale::find(self.exploration, self.trace, trial);
                let kind = MistakeKind::Refused(square, stale);
                Some(Mistake { instant, line: self.line(instant), kind })
            }
            (Fault::Repeated(square) | Fault::Occupied(square), _) => {
                as_placed(self.loop_line(trial), MistakeKind::Repeated(square))
            }
            (Fault::Attacked(clash), _) if self.uses_masks => {
                as_placed(self.masks_line(stretch.owner)?, MistakeKind::MaskAllows(clash))
            }
            (Fault::Attacked(clash), _) => {
                as_placed(self.lax_line(trial, clash.line), MistakeKind::Attacked(clash))
            }
            (Fault::Untried(safe), None) => self.not_deeper(trial, safe),
            (Fault::Untried(square), _) if self.exploration.holder.shape == Storage::Pile => {
                self.level_of_pile(trial, square)
            }
            (Fault::Untried(square), child) => self.level(child, square),
            _ => None,
        }
    }

    fn first_level(&self, square: Square) -> Option<Mistake> {
        let last = self.exploration.trials.iter().rfind(|trial| trial.before == 0);
        let has_calls = self.exploration.holder.shape != Storage::Pile;
        self.level(last.map_or(Some(0), |trial| trial.stretch.owner), square).filter(|_| has_calls)
    }

    /// The line that moved the loop on to a trial's square, or else the line that called for it.
    fn loop_line(&self, trial: &Trial) -> usize {
        let stretch = &trial.stretch;
        if self.exploration.holder.shape == Storage::Pile {
            let instant = last_loop(self.trace, stretch.call, stretch.start);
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
        let instant = last_loop(self.trace, caller, start);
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
        let is_test = |&instant: &usize| {
            let statement = self.trace.statement(instant);
            statement.role == Role::Test && !statement.is_loop
        };
        let idle = passed
            .filter(is_test)
            .map(|instant| self.line(instant))
            .find(|&line| !has_refused(line));
        let other_diagonal = match along {
            BoardLine::Rising => refusing(BoardLine::Falling.into()),
            BoardLine::Falling => refusing(BoardLine::Rising.into()),
            BoardLine::Row | BoardLine::Column => None,
        };
        let last = trial.tested_at.or(trial.stretch.kept_at).unwrap_or(trial.stretch.start);
        refusing(along.into()).or(idle).or(other_diagonal).unwrap_or(self.line(last))
    }

    fn not_deeper(&self, trial: &Trial, safe: Square) -> Option<Mistake> {
        let kept_at = trial.stretch.placed_at?;
        let end = trial.stretch.end?;
        let mut own = trial.stretch.lines.iter().copied().filter(|&instant| instant >= kept_at);
        let instant = own.rfind(|&instant| last_test(self.trace, instant..instant + 1).is_some());
        let (instant, kind) =
            (instant.unwrap_or(end), MistakeKind::NotDeeper { queen: trial.square?, safe });
        Some(Mistake { instant, line: self.line(instant), kind })
    }

    /// Looks at a node's loop as the node returns, or at the outermost caller's as the program ends.
    fn level(&self, owner: Option<usize>, square: Square) -> Option<Mistake> {
        let exploration = self.exploration;
        let tried: Vec<&Trial> =
            exploration.trials.iter().filter(|trial| trial.stretch.owner == owner).collect();
        let (call, above) = match owner {
            Some(node) => (exploration.nodes[node].call, exploration.trial_of[node]),
            None => (self.trace.calls[tried.first()?.stretch.call].parent?, None),
        };
        let end = self.trace.calls[call].end?;
        let lines = self.trace.own_lines(call);
        let loop_at = lines.iter().copied().find(|&instant| self.trace.statement(instant).is_loop);
        // A function's last line may well be a `return`.
        let exits_early =
            lines.iter().any(|&instant| instant + 2 < end && self.trace.statement(instant).is_exit);
        if self.uses_masks && loop_at.is_some() && !exits_early {
            let line = above.and(self.masks_line(owner)).unwrap_or(self.line(end));
            return Some(Mistake { instant: end, line, kind: MistakeKind::MaskOmits(square) });
        }
        let line = if tried.is_empty() {
            let own_test = lines.iter().rev().find_map(|&at| last_test(self.trace, at..at + 1));
            self.line(loop_at.or(own_test).unwrap_or(end))
        } else {
            self.line_that_cuts_short(&tried, &lines, square)
        };
        Some(Mistake { instant: end, line, kind: MistakeKind::Untried(square) })
    }

    /// Without calls, a level is over when the queen before it comes off. The last branch decided that.
    fn level_of_pile(&self, above: &Trial, square: Square) -> Option<Mistake> {
        let stretch = &above.stretch;
        let is_branch = |&instant: &usize| {
            self.trace.records[instant].call == stretch.call
                && self.trace.statement(instant).role > Role::Other
        };
        let instant = (stretch.start..stretch.end?).rfind(is_branch).or(stretch.end)?;
        Some(Mistake { instant, line: self.line(instant), kind: MistakeKind::Untried(square) })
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
        let later = lines.iter().copied().filter(|&instant| instant > since);
        later
            .take_while(|&instant| self.line(instant) != loop_line)
            .find(|&instant| self.trace.statement(instant).is_exit)
            .map_or(loop_line, |instant| self.line(instant))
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
        let instant = last_test(self.trace, stretch.kept_at?..stretch.end?)?;
        Some(Mistake { instant, line: self.line(instant), kind: MistakeKind::FullBoardTest })
    }
}
