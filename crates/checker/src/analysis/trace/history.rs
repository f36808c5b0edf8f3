//! Each line that ran, the calls, and what every variable held and when.

use std::ops::Range;
use std::sync::Arc;

use super::statements::{Legend, Statement, StatementId, Touch};
use nqueens_engine::describe::{LineKind, Value};

/// More than any search has, with its helpers. An endless recursion has thousands.
const CALLERS_ASKED: usize = 128;

/// A line that is about to run, a call, or a return. An instant is the index of a record.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub kind: LineKind,
    pub line: usize,
    /// Which of the statements on that line it is.
    pub part: u8,
    pub call: usize,
    /// The bytes of output so far.
    pub printed: usize,
}

#[derive(Clone, Debug)]
pub struct Invocation {
    pub function: Arc<str>,
    pub parent: Option<usize>,
    /// The instants of its call and its return.
    pub start: usize,
    pub end: Option<usize>,
    pub variables: Vec<History>,
    /// The instants of the lines that it ran itself. A generator's lie among its caller's.
    pub(super) lines: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct History {
    pub name: Arc<str>,
    pub is_argument: bool,
    /// Each value with the instant at which it was first seen. `None` is out of scope.
    pub(super) history: Vec<(usize, Option<Arc<Value>>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub records: Vec<Record>,
    pub calls: Vec<Invocation>,
    pub globals: Vec<History>,
    pub legend: Legend,
    pub touches: Vec<Touch>,
    /// The line and the text of the exception or the signal that ended the program.
    pub error: Option<(usize, String)>,
}

/// How much of a run a trace holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    SoFar,
    Whole,
    /// It was stopped at a limit, or because no more was wanted.
    Cut,
}

#[derive(Clone)]
pub struct Tracing {
    pub trace: Trace,
    pub output: Vec<u8>,
    pub extent: Extent,
    /// Whether its language lets an index go past an array.
    pub is_unchecked: bool,
}

impl Record {
    pub fn statement(self) -> StatementId {
        (self.line, self.part)
    }
}

impl History {
    fn seen_by(&self, instant: usize) -> usize {
        self.history.partition_point(|&(seen, _)| seen <= instant)
    }

    pub fn at(&self, instant: usize) -> Option<&Value> {
        self.history[..self.seen_by(instant)].last()?.1.as_deref()
    }

    /// The instants within a range at which it was seen to have changed.
    pub fn changes(&self, within: Range<usize>) -> impl Iterator<Item = usize> {
        let first = self.history.partition_point(|&(seen, _)| seen < within.start);
        self.history[first..].iter().map(|&(seen, _)| seen).take_while(move |&at| at < within.end)
    }
}

impl Invocation {
    pub fn variable(&self, name: &str) -> Option<&History> {
        self.variables.iter().find(|variable| *variable.name == *name)
    }
}

impl Trace {
    /// A call and those that wait for it, innermost first.
    pub fn stack(&self, call: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(call), |&call| self.calls[call].parent)
    }

    /// What a name means in a call: its own variable, or a global, or else a caller's.
    pub fn value(&self, name: &str, call: usize, instant: usize) -> Option<&Value> {
        let local = |call: usize| self.calls[call].variable(name)?.at(instant);
        let global = || self.globals.iter().find(|variable| *variable.name == *name)?.at(instant);
        local(call).or_else(global).or_else(|| self.stack(call).take(CALLERS_ASKED).find_map(local))
    }

    /// The line at which a call's caller waits for it.
    pub fn calling_line(&self, call: usize) -> Option<usize> {
        let Invocation { parent, start, .. } = self.calls[call];
        self.line_before(parent?, start)
    }

    /// The last instant before another at which a call itself ran a line, or began.
    pub fn own_before(&self, call: usize, instant: usize) -> Option<usize> {
        let Invocation { lines, start, .. } = &self.calls[call];
        let earlier = &lines[..lines.partition_point(|&at| (at as usize) < instant)];
        earlier.last().map(|&at| at as usize).or((*start < instant).then_some(*start))
    }

    pub fn line_before(&self, call: usize, instant: usize) -> Option<usize> {
        Some(self.records[self.own_before(call, instant)?].line)
    }

    /// The instants of the lines that a call itself ran, without those of the calls that it made.
    pub fn own_lines(&self, call: usize) -> Vec<usize> {
        self.calls[call].lines.iter().map(|&at| at as usize).collect()
    }

    /// What the line at an instant does. A call and a return do nothing.
    pub fn statement(&self, instant: usize) -> Statement {
        let record = self.records[instant];
        let known = self.legend.statements.get(&record.statement());
        known.copied().filter(|_| record.kind == LineKind::Line).unwrap_or_default()
    }

    /// Forgets all that came after an instant.
    pub fn end_at(&mut self, last: usize) {
        self.records.truncate(last + 1);
        self.touches.retain(|touch| touch.instant as usize <= last);
        self.calls.retain(|call| call.start <= last);
        for call in &mut self.calls {
            call.end = call.end.filter(|&end| end <= last);
            call.lines.retain(|&at| at as usize <= last);
        }
        let own = self.calls.iter_mut().flat_map(|call| &mut call.variables);
        own.chain(&mut self.globals).for_each(|it| it.history.retain(|&(seen, _)| seen <= last));
        self.error = None;
    }
}
