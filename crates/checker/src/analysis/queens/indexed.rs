//! The queens of a program that has no recursion, where an index moves up and down an array of
//! choices, as in `x[k]`.
//!
//! Each value of `x[k]` is a trial, and it was kept if `k` then goes up. On the last level `k` may
//! stay, so there the lines that ran tell, as they do in a recursive search.

use std::ops::Range;

use super::guess::attack;
use super::recursion::SearchCall;
use super::stack::Pile;
use super::trials::{Stretch, common_lines, first_never_run};
use super::variable::{Holder, Pick, Storage};
use crate::analysis::trace::{History, Trace};
use nqueens_engine::describe::LineKind;

/// A search with no recursion is a few calls deep. Each call looks through all that its callees did.
const DEEPEST_CALL: usize = 8;

/// Of every array and index that behave like a search, those with the most safe queens.
pub fn find(trace: &Trace, is_wanted: impl Fn(&str) -> bool, n: usize) -> Option<Pile> {
    let mut best: Option<(usize, Pile)> = None;
    let is_shallow = |&(call, _): &(usize, _)| trace.stack(call).nth(DEEPEST_CALL).is_none();
    for (call, record) in trace.calls.iter().enumerate().filter(is_shallow) {
        let instants = record.start..record.end.unwrap_or(trace.records.len());
        let callers = trace.stack(call).flat_map(|call| &trace.calls[call].variables);
        let in_view: Vec<&History> = callers.chain(&trace.globals).collect();
        for &index in in_view.iter().filter(|index| goes_up_and_down(index, instants.clone(), n)) {
            for &array in in_view.iter().filter(|array| is_wanted(&array.name)) {
                for (first, base) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
                    let guess = Guess { trace, call, array, index, first, base, n };
                    if let Some((score, pile)) = guess.follow(instants.clone())
                        && best.as_ref().is_none_or(|(most, _)| score > *most)
                    {
                        best = Some((score, pile));
                    }
                }
            }
        }
    }
    best.map(|(_, pile)| pile)
}

/// A level's index comes down one at a time, where a loop's counter starts again.
fn goes_up_and_down(index: &History, instants: Range<usize>, n: usize) -> bool {
    let values = index.changes(instants).filter_map(|instant| index.at(instant)?.int());
    let values: Vec<i64> = values.filter(|value| (-1..=n as i64 + 1).contains(value)).collect();
    let falls = values.windows(2).map(|pair| pair[0] - pair[1]).filter(|&fall| fall > 0);
    2 * falls.clone().filter(|&fall| fall == 1).count() > falls.count()
}

struct Guess<'a> {
    trace: &'a Trace,
    call: usize,
    array: &'a History,
    index: &'a History,
    /// What the first level is called, and the first choice.
    first: i64,
    base: i64,
    n: usize,
}

impl Guess<'_> {
    /// The search, and how many of its queens are safe. `None` if these variables describe none.
    fn follow(&self, instants: Range<usize>) -> Option<(usize, Pile)> {
        let (nodes, mut stretches) = self.cut(instants)?;
        let going_on = stretches.iter().filter(|stretch| stretch.child.is_some());
        let kept: Vec<Pick> = going_on.clone().map(|stretch| stretch.pick).collect();
        let is_safe = |owner: Option<usize>, pick: Pick| {
            let mut above = std::iter::successors(owner, |&node| nodes[node].parent);
            self.is_on_board(pick) && above.all(|node| !attack(kept[node], pick))
        };
        let safe = (0..nodes.len()).filter(|&node| is_safe(nodes[node].parent, kept[node])).count();
        let on_board = kept.iter().filter(|&&pick| self.is_on_board(pick)).count();
        if safe == 0 || 4 * on_board < 3 * kept.len() {
            return None;
        }

        let common = common_lines(self.trace, going_on.map(|stretch| (stretch, usize::MAX)));
        // A value that is left over from before, or that only starts the loop, is never tested.
        let first_line = *common.first()?;
        stretches.retain(|stretch| {
            let is_tested = stretch.passes(self.trace, first_line).is_some();
            stretch.child.is_some() || (is_tested && self.is_on_board(stretch.pick))
        });
        let is_given_up = |stretch: &&Stretch| {
            let is_last = stretch.pick.0 + 1 == self.n as i64;
            let has_ended = stretch.child.is_none() && stretch.end.is_some();
            has_ended && !is_last && !is_safe(stretch.owner, stretch.pick)
        };
        let given_up: Vec<&Stretch> = stretches.iter().filter(is_given_up).collect();
        let keeping = first_never_run(self.trace, &common, &given_up)?;
        for stretch in &mut stretches {
            stretch.kept_at = stretch.passes(self.trace, keeping);
            stretch.placed_at = stretch.placed_at.or(stretch.kept_at);
        }
        let holder = Holder {
            name: self.array.name.clone(),
            shape: Storage::Pile,
            base: self.base,
            is_first_placed: true,
            is_descending: false,
        };
        Some((on_board + 2 * safe, Pile { holder, nodes, stretches }))
    }

    /// A stretch for each value that the index is on, and a node for each that it goes on from.
    fn cut(&self, instants: Range<usize>) -> Option<(Vec<SearchCall>, Vec<Stretch>)> {
        let instants: Vec<usize> =
            instants.filter(|&instant| self.level(instant).is_some()).collect();
        let state = |instant: usize| (self.level(instant), self.pick(instant));
        let (mut nodes, mut stretches) = (Vec::new(), Vec::<Stretch>::new());
        // The stretches of the queens on the board.
        let mut standing: Vec<usize> = Vec::new();
        let mut parts = instants.chunk_by(|&a, &b| state(a) == state(b)).peekable();
        while let Some(part) = parts.next() {
            let (start, last) = (part[0], part[part.len() - 1]);
            let level = self.level(start)?;
            let depth = usize::try_from(level).unwrap_or(0);
            if depth > standing.len() {
                return None;
            }
            let resumed = standing.get(depth).map(|&stretch| stretches[stretch].pick);
            for gone in standing.drain(depth..) {
                stretches[gone].end = Some(start - 1);
            }
            let next_level = parts.peek().and_then(|next| self.level(next[0]));
            let goes_on = next_level > Some(level);
            let Some(pick) = self.pick(start).filter(|&pick| Some(pick) != resumed) else {
                continue;
            };
            let owner = standing.last().and_then(|&stretch| stretches[stretch].child);
            let is_line = |&instant: &usize| self.trace.records[instant].kind == LineKind::Line;
            let has_ended = next_level.is_some() && !goes_on;
            stretches.push(Stretch {
                pick,
                owner,
                child: goes_on.then_some(nodes.len()),
                lines: part.iter().copied().filter(is_line).collect(),
                start,
                end: has_ended.then_some(last),
                kept_at: None,
                placed_at: goes_on.then_some(last),
            });
            if goes_on {
                nodes.push(SearchCall {
                    call: self.call,
                    parent: owner,
                    depth,
                    children: Vec::new(),
                });
                standing.push(stretches.len() - 1);
            }
        }
        Some((nodes, stretches))
    }

    /// From -1, before the first level, to N, after the last.
    fn level(&self, instant: usize) -> Option<i64> {
        let level = self.index.at(instant)?.int()?.checked_sub(self.first)?;
        (-1..=self.n as i64).contains(&level).then_some(level)
    }

    fn pick(&self, instant: usize) -> Option<Pick> {
        let level = self.level(instant).filter(|level| (0..self.n as i64).contains(level))?;
        let choice = self.array.at(instant)?.at(level + self.first)?.int()?;
        Some((level, choice.saturating_sub(self.base)))
    }

    fn is_on_board(&self, (_, choice): Pick) -> bool {
        (0..self.n as i64).contains(&choice)
    }
}
