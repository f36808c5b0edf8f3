//! Finds the queens of an iterative program in which an index moves up and down an array of
//! choices, as in `x[k]`.
//!
//! Each value of `x[k]` is a trial, and the square was accepted if `k` then increases. On the last
//! level `k` may stay the same, so there the lines that ran decide, as in a recursive search.

use std::ops::Range;

use super::guess::attack_each_other;
use super::recursion::SearchCall;
use super::stack::IterativeSearch;
use super::trials::{AttemptSpan, common_statements, first_statement_never_run};
use super::variable::{Placement, QueenRepresentation, QueenVariable};
use crate::analysis::trace::{Trace, VariableHistory};
use nqueens_engine::describe::LineKind;

/// Deeper calls are not examined. An iterative search is only a few calls deep, and examining a
/// call means reading everything that its callees did.
const MAX_CALL_DEPTH: usize = 8;

/// Tries every pair of an array and an index that behaves like a search, and returns the search
/// with the most safe queens.
pub fn find_iterative_search(
    trace: &Trace,
    is_wanted: impl Fn(&str) -> bool,
    n: usize,
) -> Option<IterativeSearch> {
    let mut best: Option<(usize, IterativeSearch)> = None;
    let is_shallow = |&(call, _): &(usize, _)| trace.call_stack(call).nth(MAX_CALL_DEPTH).is_none();
    for (call, record) in trace.calls.iter().enumerate().filter(is_shallow) {
        let instants = record.start..record.end.unwrap_or(trace.records.len());
        let callers = trace.call_stack(call).flat_map(|call| &trace.calls[call].variables);
        let in_scope: Vec<&VariableHistory> = callers.chain(&trace.globals).collect();
        for &index in in_scope.iter().filter(|index| is_level_index(index, instants.clone(), n)) {
            for &array in in_scope.iter().filter(|array| is_wanted(&array.name)) {
                for (first, base) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
                    let candidate =
                        QueenArrayCandidate { trace, call, array, index, first, base, n };
                    if let Some((score, search)) = candidate.reconstruct_search(instants.clone())
                        && best.as_ref().is_none_or(|(best_score, _)| score > *best_score)
                    {
                        best = Some((score, search));
                    }
                }
            }
        }
    }
    best.map(|(_, search)| search)
}

/// Returns true if a variable usually decreases by one, as the index of a level does. A loop
/// counter jumps back to its start instead.
fn is_level_index(index: &VariableHistory, instants: Range<usize>, n: usize) -> bool {
    let values = index.change_instants(instants).filter_map(|instant| index.at(instant)?.as_int());
    let values: Vec<i64> = values.filter(|value| (-1..=n as i64 + 1).contains(value)).collect();
    let falls = values.windows(2).map(|pair| pair[0] - pair[1]).filter(|&fall| fall > 0);
    2 * falls.clone().filter(|&fall| fall == 1).count() > falls.count()
}

/// An array and an index that may together hold the queens.
struct QueenArrayCandidate<'a> {
    trace: &'a Trace,
    call: usize,
    array: &'a VariableHistory,
    index: &'a VariableHistory,
    /// The number that the program uses for the first level.
    first: i64,
    /// The number that the program uses for the first square of a level.
    base: i64,
    n: usize,
}

impl QueenArrayCandidate<'_> {
    /// Reconstructs the search and returns it with a score, which counts the queens that are on the
    /// board and gives extra weight to safe ones. Returns `None` if these variables do not describe
    /// a search.
    fn reconstruct_search(&self, instants: Range<usize>) -> Option<(usize, IterativeSearch)> {
        let (nodes, mut spans) = self.split_into_attempts(instants)?;
        let continued = spans.iter().filter(|span| span.child.is_some());
        let accepted: Vec<Placement> = continued.clone().map(|span| span.placement).collect();
        let is_safe = |owner: Option<usize>, placement: Placement| {
            let mut above = std::iter::successors(owner, |&node| nodes[node].parent);
            self.is_on_board(placement)
                && above.all(|node| !attack_each_other(accepted[node], placement))
        };
        let safe =
            (0..nodes.len()).filter(|&node| is_safe(nodes[node].parent, accepted[node])).count();
        let on_board = accepted.iter().filter(|&&placement| self.is_on_board(placement)).count();
        // A search has some safe queen, and at least three quarters of its queens on the board.
        if safe == 0 || 4 * on_board < 3 * accepted.len() {
            return None;
        }

        let common = common_statements(self.trace, continued.map(|span| (span, usize::MAX)));
        // Drop the values that the program never tests, because they are left over from earlier or
        // only initialize the loop.
        let first_line = *common.first()?;
        spans.retain(|span| {
            let is_tested = span.first_instant_running(self.trace, first_line).is_some();
            span.child.is_some() || (is_tested && self.is_on_board(span.placement))
        });
        let is_abandoned = |span: &&AttemptSpan| {
            let is_last = span.placement.0 + 1 == self.n as i64;
            let has_ended = span.child.is_none() && span.end.is_some();
            has_ended && !is_last && !is_safe(span.owner, span.placement)
        };
        let abandoned: Vec<&AttemptSpan> = spans.iter().filter(is_abandoned).collect();
        let accepting_line = first_statement_never_run(self.trace, &common, &abandoned)?;
        for span in &mut spans {
            span.accepted_at = span.first_instant_running(self.trace, accepting_line);
            span.placed_at = span.placed_at.or(span.accepted_at);
        }
        let queen_variable = QueenVariable {
            name: self.array.name.clone(),
            shape: QueenRepresentation::Iterative,
            base: self.base,
            is_first_placed: true,
            is_descending: false,
        };
        // A safe queen is stronger evidence than one that is merely on the board.
        Some((on_board + 2 * safe, IterativeSearch { queen_variable, nodes, spans }))
    }

    /// Splits the trace wherever the index `k` or the element `x[k]` changes. Returns a
    /// `SearchCall` for each queen after which the search goes deeper, as if the search were
    /// recursive, and a `AttemptSpan` for each square that is tried.
    fn split_into_attempts(
        &self,
        instants: Range<usize>,
    ) -> Option<(Vec<SearchCall>, Vec<AttemptSpan>)> {
        let instants: Vec<usize> =
            instants.filter(|&instant| self.level(instant).is_some()).collect();
        let state = |instant: usize| (self.level(instant), self.placement(instant));
        let mut nodes = Vec::new();
        let mut spans: Vec<AttemptSpan> = Vec::new();
        // This stack holds the index of the span of each queen on the board.
        let mut queen_spans: Vec<usize> = Vec::new();
        let mut parts = instants.chunk_by(|&a, &b| state(a) == state(b)).peekable();
        while let Some(part) = parts.next() {
            let start = part[0];
            let last = part[part.len() - 1];
            let level = self.level(start)?;
            let depth = usize::try_from(level).unwrap_or(0);
            if depth > queen_spans.len() {
                return None;
            }
            let resumed = queen_spans.get(depth).map(|&span| spans[span].placement);
            for removed in queen_spans.drain(depth..) {
                spans[removed].end = Some(start - 1);
            }
            let next_level = parts.peek().and_then(|next| self.level(next[0]));
            let continues = next_level > Some(level);
            let Some(placement) =
                self.placement(start).filter(|&placement| Some(placement) != resumed)
            else {
                continue;
            };
            let owner = queen_spans.last().and_then(|&span| spans[span].child);
            let is_line = |&instant: &usize| self.trace.records[instant].kind == LineKind::Line;
            let has_ended = next_level.is_some() && !continues;
            spans.push(AttemptSpan {
                placement,
                owner,
                child: continues.then_some(nodes.len()),
                lines: part.iter().copied().filter(is_line).collect(),
                start,
                end: has_ended.then_some(last),
                accepted_at: None,
                placed_at: continues.then_some(last),
            });
            if continues {
                nodes.push(SearchCall {
                    call: self.call,
                    parent: owner,
                    depth,
                    children: Vec::new(),
                });
                queen_spans.push(spans.len() - 1);
            }
        }
        Some((nodes, spans))
    }

    /// Returns the level that the index points to, from -1 (before the first level) to N (after the
    /// last).
    fn level(&self, instant: usize) -> Option<i64> {
        let level = self.index.at(instant)?.as_int()?.checked_sub(self.first)?;
        (-1..=self.n as i64).contains(&level).then_some(level)
    }

    fn placement(&self, instant: usize) -> Option<Placement> {
        let level = self.level(instant).filter(|level| (0..self.n as i64).contains(level))?;
        let choice = self.array.at(instant)?.get(level + self.first)?.as_int()?;
        Some((level, choice.saturating_sub(self.base)))
    }

    fn is_on_board(&self, (_, choice): Placement) -> bool {
        (0..self.n as i64).contains(&choice)
    }
}
