//! What a tracer saw of a student's program: each line that ran, the calls, and what every
//! variable held and when. It is the same for every language.

mod reader;
mod value;

use std::ops::Range;
use std::sync::Arc;

pub use reader::Reader;
pub use value::{Value, cell_text};

use crate::engine::describe::LineKind;

/// A line that is about to run, a call, or a return. A moment is the index of a record.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub kind: LineKind,
    pub line: usize,
    pub call: usize,
    /// The bytes of output so far.
    pub printed: usize,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub function: Arc<str>,
    pub parent: Option<usize>,
    /// The moments of its call and its return.
    pub start: usize,
    pub end: Option<usize>,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Arc<str>,
    pub is_argument: bool,
    /// Each value with the moment at which it was first seen. `None` is out of scope.
    history: Vec<(usize, Option<Arc<Value>>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub records: Vec<Record>,
    pub calls: Vec<Call>,
    pub globals: Vec<Variable>,
    /// The line and the text of the exception or the signal that ended the program.
    pub error: Option<(usize, String)>,
}

impl Variable {
    fn seen_by(&self, moment: usize) -> usize {
        self.history.partition_point(|&(seen, _)| seen <= moment)
    }

    pub fn at(&self, moment: usize) -> Option<&Value> {
        self.history[..self.seen_by(moment)].last()?.1.as_deref()
    }

    /// The moments within a range at which it was seen to have changed.
    pub fn changes(&self, within: Range<usize>) -> impl Iterator<Item = usize> {
        let first = self.history.partition_point(|&(seen, _)| seen < within.start);
        self.history[first..].iter().map(|&(seen, _)| seen).take_while(move |&at| at < within.end)
    }
}

impl Call {
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| *variable.name == *name)
    }
}

impl Trace {
    /// A call and those that wait for it, innermost first.
    pub fn stack(&self, call: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(call), |&call| self.calls[call].parent)
    }

    /// What a name means in a call: its own variable, or a global, or else a caller's.
    pub fn value(&self, name: &str, call: usize, moment: usize) -> Option<&Value> {
        let local = |call: usize| self.calls[call].variable(name)?.at(moment);
        let global = || self.globals.iter().find(|variable| *variable.name == *name)?.at(moment);
        local(call).or_else(global).or_else(|| self.stack(call).find_map(local))
    }

    /// The line at which a call's caller waits for it.
    pub fn calling_line(&self, call: usize) -> Option<usize> {
        let Call { parent, start, .. } = self.calls[call];
        self.line_before(parent?, start)
    }

    /// The last line that a call itself ran before a moment.
    pub fn line_before(&self, call: usize, moment: usize) -> Option<usize> {
        let mut at = moment.checked_sub(1)?;
        while self.records[at].call != call {
            at = self.calls[self.records[at].call].start.checked_sub(1)?;
        }
        Some(self.records[at].line)
    }

    /// The moments of the lines that a call itself ran, without those of the calls that it made.
    pub fn own_lines(&self, call: usize) -> Vec<usize> {
        let end_of = |call: usize| self.calls[call].end.unwrap_or(self.records.len());
        let (mut moments, mut moment) = (Vec::new(), self.calls[call].start + 1);
        while moment < end_of(call) {
            match self.records[moment].call {
                inner if inner != call => moment = end_of(inner),
                _ => moments.push(moment),
            }
            moment += 1;
        }
        moments
    }
}
