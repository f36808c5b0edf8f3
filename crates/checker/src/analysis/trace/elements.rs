//! The cells that a program read and wrote, and those that lay outside their arrays.

use std::ops::Range;

use super::history::Trace;
use super::statements::{CellSite, Touch};
use nqueens_engine::describe::Value;

/// A tracer writes no more cells of a row than this.
pub const MAX_CELLS: usize = 130;

/// And no more rows of a grid than this, since a list of solutions looks like one.
pub fn max_rows(n: usize) -> usize {
    2 * n + 2
}

#[derive(Clone, Copy)]
pub struct UsedCell<'a> {
    trace: &'a Trace,
    touch: Touch,
    pub site: &'a CellSite,
}

impl<'a> UsedCell<'a> {
    /// Those of some instants, in order. What was looked for in a list is no cell of it.
    pub fn within(
        trace: &'a Trace,
        instants: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = UsedCell<'a>> {
        let place =
            |at: usize| trace.touches.partition_point(|touch| (touch.instant as usize) < at);
        let touches =
            trace.touches.get(place(instants.start)..place(instants.end)).unwrap_or_default();
        let used = touches.iter().filter_map(move |&touch| {
            Some(UsedCell { trace, touch, site: trace.legend.sites.get(touch.site as usize)? })
        });
        used.filter(|cell| {
            cell.touch.indices[0].is_some()
                && (!cell.site.is_key
                    || matches!(cell.variable(0), Some(Value::Set(_) | Value::Map(_))))
        })
    }

    pub fn instant(&self) -> usize {
        self.touch.instant as usize
    }

    pub fn indices(&self) -> Vec<i64> {
        self.touch.indices.into_iter().flatten().map(i64::from).collect()
    }

    /// The whole variable, so many instants later.
    pub fn variable(&self, later: usize) -> Option<&'a Value> {
        self.trace.value(&self.site.name, self.touch.call as usize, self.instant() + later)
    }

    /// What the cell holds, so many instants later.
    pub fn value(&self, later: usize) -> Option<Value> {
        self.indices()
            .into_iter()
            .try_fold(self.variable(later)?.clone(), |value, index| value.at(index))
    }

    /// As the program would write it: `flag[3]`, or `3 in seen`.
    pub fn text(&self) -> String {
        let (name, indices) = (&self.site.name, self.indices());
        match self.variable(0) {
            Some(Value::Set(_)) => format!("{} in {name}", indices[0]),
            _ => indices.iter().fold(name.to_string(), |text, index| format!("{text}[{index}]")),
        }
    }

    /// The length of the list that an index lies outside of, both before the statement and after it.
    pub fn overrun(&self, n: usize) -> Option<usize> {
        let outside = |mut value: &Value| {
            for index in self.indices() {
                let Value::List(cells) = value else { return None };
                let is_grid = cells.first().is_some_and(Value::is_collection);
                let may_be_longer = cells.len() == if is_grid { max_rows(n) } else { MAX_CELLS };
                match usize::try_from(index).map(|index| cells.get(index)) {
                    Ok(Some(inner)) => value = inner,
                    _ => return (!may_be_longer).then_some(cells.len()),
                }
            }
            None
        };
        let length = outside(self.variable(0)?)?;
        self.variable(1).is_none_or(|later| outside(later).is_some()).then_some(length)
    }

    pub fn first_overrun(trace: &'a Trace, n: usize) -> Option<(UsedCell<'a>, usize)> {
        UsedCell::within(trace, 0..usize::MAX).find_map(|cell| Some((cell, cell.overrun(n)?)))
    }
}
