//! Splits a search into trials. A trial is the span of a trace in which the search considers one
//! square, and accepts or rejects it.
//!
//! The lines that ran show whether a square was accepted. The accepting line is the first line that
//! always runs when the search continues from a square, and never runs for an attacked square that
//! the search abandons. That line also reveals the queens of the last level, for which there may be
//! no call.

use std::collections::BTreeSet;

use super::recursion::SearchCall;
use super::variable::{Placement, QueenRepresentation, QueenVariable};
use crate::analysis::trace::{StatementId, Trace};

/// The number of calls on which a possible loop variable is tested.
const SAMPLE_CALLS: usize = 300;

/// The part of a trace in which the search considers one square.
pub struct AttemptSpan {
    pub placement: Placement,
    /// The index of the search call whose loop tries this square, or `None` for a queen that is
    /// placed before the outermost call.
    pub owner: Option<usize>,
    /// The index of the search call that continues the search from this square.
    pub child: Option<usize>,
    /// The instants of the lines that test the square.
    pub lines: Vec<usize>,
    /// The first instant of the trial.
    pub start: usize,
    /// The last instant of the trial, or `None` if the trace ends before the trial does.
    pub end: Option<usize>,
    /// The instant at which the square was accepted, if it was.
    pub accepted_at: Option<usize>,
    /// The instant at which an accepted queen has also been stored in the arrays, and the search is
    /// about to continue.
    pub placed_at: Option<usize>,
}

impl AttemptSpan {
    /// Returns the first instant at which this trial runs a statement.
    pub fn first_instant_running(&self, trace: &Trace, line: StatementId) -> Option<usize> {
        self.lines.iter().copied().find(|&instant| trace.records[instant].statement() == line)
    }
}

/// Returns the statements that all the given trials run, in order. Each trial comes with a cutoff
/// instant, and only the statements that it runs before that instant are considered.
pub fn common_statements<'a>(
    trace: &Trace,
    all: impl Iterator<Item = (&'a AttemptSpan, usize)>,
) -> Vec<StatementId> {
    let mut common: Option<Vec<StatementId>> = None;
    for (span, before) in all {
        let instants = span.lines.iter().take_while(|&&instant| instant < before);
        let mut seen = BTreeSet::new();
        let lines = instants.map(|&instant| trace.records[instant].statement());
        let lines: Vec<StatementId> = lines.filter(|&line| seen.insert(line)).collect();
        common.get_or_insert(lines).retain(|line| seen.contains(line));
    }
    common.unwrap_or_default()
}

/// Returns the first of `lines` that none of the trials runs. If those trials were all abandoned,
/// this is the line that accepts a square.
pub fn first_statement_never_run(
    trace: &Trace,
    lines: &[StatementId],
    spans: &[&AttemptSpan],
) -> Option<StatementId> {
    let is_run = |line| spans.iter().any(|span| span.first_instant_running(trace, line).is_some());
    lines.iter().copied().find(|&line| !is_run(line))
}

pub struct AttemptSplitter<'a> {
    pub trace: &'a Trace,
    pub nodes: &'a [SearchCall],
    pub queen_variable: &'a QueenVariable,
    pub placements: Vec<Option<Placement>>,
    pub n: usize,
}

impl AttemptSplitter<'_> {
    /// Returns the spans of all the trials, in chronological order.
    pub fn split(&self) -> Vec<AttemptSpan> {
        let mut calls = self.call_spans();
        if self.mark_accepted_if_tested_on_entry(&mut calls) {
            return calls;
        }
        // If the loop variable is not found, only the squares that led to a call can be seen.
        let Some(counter) = self.find_loop_variable() else { return calls };
        let Some(iterations) = self.iteration_spans(&counter) else { return calls };
        calls.retain(|span| span.owner.is_none());
        calls.extend(iterations);
        calls.sort_by_key(|span| span.start);
        calls
    }

    /// Returns a span for each call that has a queen.
    fn call_spans(&self) -> Vec<AttemptSpan> {
        let span = |(index, node): (usize, &SearchCall)| {
            let call = &self.trace.calls[node.call];
            Some(AttemptSpan {
                placement: self.placements[index]?,
                owner: node.parent,
                child: Some(index),
                lines: self.trace.own_line_instants(node.call),
                start: call.start,
                end: call.end,
                accepted_at: Some(call.start),
                placed_at: Some(call.start),
            })
        };
        self.nodes.iter().enumerate().filter_map(span).collect()
    }

    fn statement_at(&self, instant: usize) -> StatementId {
        self.trace.records[instant].statement()
    }

    fn call_start_instant(&self, node: usize) -> usize {
        self.trace.calls[self.nodes[node].call].start
    }

    /// Returns true if a finished trial's square is attacked and is not on the last level. On the
    /// last level, a test that is too lenient could accept the square unnoticed.
    fn is_certainly_attacked(&self, span: &AttemptSpan) -> bool {
        let above = std::iter::successors(span.owner, |&node| self.nodes[node].parent);
        let queens: Vec<Placement> = above.filter_map(|node| self.placements[node]).collect();
        let is_attacked =
            queens.iter().any(|&queen| super::guess::attack_each_other(queen, span.placement));
        is_attacked && queens.len() + 1 < self.n && span.end.is_some()
    }

    /// Detects a search in which each call tests its own queen on entry. If this is such a search,
    /// marks the accepted queens and returns true.
    fn mark_accepted_if_tested_on_entry(&self, calls: &mut [AttemptSpan]) -> bool {
        let first_call = |span: &AttemptSpan| {
            self.nodes[span.child?].children.first().map(|&child| self.call_start_instant(child))
        };
        let continued = || calls.iter().filter_map(|span| Some((span, first_call(span)?)));
        let common = common_statements(self.trace, continued());
        // A line that runs again after the first recursive call belongs to the loop.
        let may_run_repeatedly = |&&line: &&StatementId| {
            continued().any(|(span, after)| {
                span.lines
                    .iter()
                    .any(|&instant| instant > after && self.statement_at(instant) == line)
            })
        };
        let Some(&loop_line) = common.iter().find(may_run_repeatedly).or(common.last()) else {
            return false;
        };
        let is_abandoned =
            |span: &&AttemptSpan| first_call(span).is_none() && self.is_certainly_attacked(span);
        let abandoned: Vec<&AttemptSpan> = calls.iter().filter(is_abandoned).collect();
        let enters_loop =
            |span: &&AttemptSpan| span.first_instant_running(self.trace, loop_line).is_some();
        if abandoned.is_empty() || abandoned.iter().any(enters_loop) {
            return false;
        }
        let accepting_line =
            first_statement_never_run(self.trace, &common, &abandoned).unwrap_or(loop_line);
        for span in calls {
            span.accepted_at = span.first_instant_running(self.trace, accepting_line);
            span.placed_at = span.accepted_at;
        }
        true
    }

    /// Finds the variable that loops over the squares of a level. For at least nine recursive calls
    /// in ten, that variable of the caller must hold the position of the queen that was just
    /// placed.
    fn find_loop_variable(&self) -> Option<QueenVariable> {
        let inner =
            || self.nodes.iter().enumerate().take(SAMPLE_CALLS).filter(|(_, node)| node.depth > 0);
        let agrees = |counter: &QueenVariable| {
            let is_same = |&(index, node): &(usize, &SearchCall)| {
                let placement = node.parent.and_then(|parent| {
                    self.loop_placement(counter, parent, self.call_start_instant(index))
                });
                placement.is_some() && placement == self.placements[index]
            };
            10 * inner().filter(is_same).count() >= 9 * inner().count()
        };
        if matches!(self.queen_variable.shape, QueenRepresentation::Counter { .. }) {
            return Some(self.queen_variable.clone()).filter(agrees);
        }
        let caller = &self.trace.calls[self.nodes[inner().next()?.1.parent?].call];
        // The loop may count from 0, count from 1, or step through the bits of a mask.
        let ways = [(false, 0), (false, 1), (true, 0)].into_iter();
        let mut counters = ways.flat_map(|(is_bit, base)| {
            caller.variables.iter().map(move |variable| QueenVariable {
                name: variable.name.clone(),
                shape: QueenRepresentation::Counter { is_bit, level: None },
                base,
                ..self.queen_variable.clone()
            })
        });
        counters.find(agrees)
    }

    /// Returns the square that a node's loop variable points to at an instant.
    fn loop_placement(
        &self,
        counter: &QueenVariable,
        node: usize,
        instant: usize,
    ) -> Option<Placement> {
        let call = &self.trace.calls[self.nodes[node].call];
        let number = |name: &str| call.variable(name)?.at(instant)?.as_int();
        let level = counter.level(counter.queen_count_at_depth(self.nodes[node].depth), self.n);
        counter.placement_from_number(number(&counter.name)?, level, number)
    }

    /// Returns a span for each iteration of each loop, or `None` if the loop's body cannot be
    /// distinguished from the lines that advance the loop.
    fn iteration_spans(&self, counter: &QueenVariable) -> Option<Vec<AttemptSpan>> {
        let mut advancing = BTreeSet::new();
        let mut iterations: Vec<AttemptSpan> = (0..self.nodes.len())
            .flat_map(|node| self.split_iterations(counter, node, &mut advancing))
            .collect();
        let with_calls = iterations
            .iter()
            .filter_map(|iteration| Some((iteration, self.call_start_instant(iteration.child?))));
        let mut body = common_statements(self.trace, with_calls);
        body.retain(|line| !advancing.contains(line));
        let first_line = *body.first()?;
        iterations.retain_mut(|iteration| self.trim_to_body(iteration, first_line, &advancing));

        let is_abandoned = |iteration: &&AttemptSpan| {
            iteration.child.is_none() && self.is_certainly_attacked(iteration)
        };
        let abandoned: Vec<&AttemptSpan> = iterations.iter().filter(is_abandoned).collect();
        let accepting_line = first_statement_never_run(self.trace, &body, &abandoned);
        for iteration in &mut iterations {
            let call = iteration.child.map(|child| self.call_start_instant(child));
            iteration.accepted_at = accepting_line
                .and_then(|line| iteration.first_instant_running(self.trace, line))
                .or(call);
            let last_in_common = body
                .iter()
                .filter_map(|&line| iteration.first_instant_running(self.trace, line))
                .max();
            iteration.placed_at =
                iteration.accepted_at.map(|kept_at| kept_at.max(last_in_common.unwrap_or(0)));
        }
        // The last test of a `while` loop has its counter past the end, and is not a trial.
        iterations.retain(|iteration| {
            iteration.child.is_some() || (0..self.n as i64).contains(&iteration.placement.1)
        });
        Some(iterations)
    }

    /// Splits a node's lines wherever its loop variable changes, and adds the lines that change the
    /// variable to `advancing`.
    fn split_iterations(
        &self,
        counter: &QueenVariable,
        node: usize,
        advancing: &mut BTreeSet<StatementId>,
    ) -> Vec<AttemptSpan> {
        let call = self.nodes[node].call;
        let variable = self.trace.calls[call].variable(&counter.name);
        let value = |instant: usize| variable.and_then(|variable| variable.at(instant));
        let lines = self.trace.own_line_instants(call);
        let mut children = self.nodes[node].children.iter().copied().peekable();
        let mut iterations = Vec::new();
        let mut done = 0usize;
        for part in lines.chunk_by(|&a, &b| value(a) == value(b)) {
            let before = done.checked_sub(1).map(|last| self.statement_at(lines[last]));
            done += part.len();
            let end = lines.get(done).map(|next| next - 1).or(self.trace.calls[call].end);
            let is_within =
                |&child: &usize| end.is_none_or(|end| self.call_start_instant(child) <= end);
            let calls_made: Vec<usize> =
                std::iter::from_fn(|| children.next_if(is_within)).collect();
            let Some(placement) = self.loop_placement(counter, node, part[0]) else { continue };
            let iteration = |child, lines: &[usize], end| AttemptSpan {
                placement,
                owner: Some(node),
                child,
                lines: lines.to_vec(),
                start: lines[0],
                end,
                accepted_at: None,
                placed_at: None,
            };
            if !calls_made.is_empty()
                && let Some(line) = before
            {
                advancing.insert(line);
            }
            // A loop that never advances makes repeated calls for the same square. Treat each call
            // as a separate iteration.
            let mut rest = part;
            for &child in calls_made.iter().take(calls_made.len().saturating_sub(1)) {
                let (first, later) =
                    rest.split_at(rest.partition_point(|&at| at < self.call_start_instant(child)));
                if !first.is_empty() && !later.is_empty() {
                    iterations.push(iteration(Some(child), first, Some(later[0] - 1)));
                    rest = later;
                }
            }
            iterations.push(iteration(calls_made.last().copied(), rest, end));
        }
        iterations
    }

    /// Trims an iteration to the loop's body. Returns false if the iteration never enters the body.
    fn trim_to_body(
        &self,
        iteration: &mut AttemptSpan,
        first_line: StatementId,
        advancing: &BTreeSet<StatementId>,
    ) -> bool {
        let Some(start) = iteration.first_instant_running(self.trace, first_line) else {
            return false;
        };
        let after = iteration.child.map_or(start, |child| self.call_start_instant(child));
        let is_next =
            |&&instant: &&usize| instant > after && advancing.contains(&self.statement_at(instant));
        let next = iteration.lines.iter().find(is_next).copied();
        iteration
            .lines
            .retain(|&instant| instant >= start && next.is_none_or(|next| instant < next));
        iteration.start = start;
        if let Some(next) = next {
            iteration.end = Some(next - 1);
        }
        true
    }
}
