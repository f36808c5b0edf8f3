//! The array elements that a program read and wrote, and the accesses that were out of bounds.

use std::ops::Range;

use super::history::Trace;
use super::statements::{AccessSite, ArrayAccess};
use nqueens_engine::describe::Value;

/// A tracer writes at most this many elements of a row.
pub const MAX_ELEMENTS: usize = 130;

/// Returns the most rows of a grid that a tracer writes. The limit is needed because a long list of
/// solutions looks like a grid.
pub fn max_traced_rows(n: usize) -> usize {
    2 * n + 2
}

/// An access to an array element, together with the trace that gives the element's values.
#[derive(Clone, Copy)]
pub struct AccessedElement<'a> {
    trace: &'a Trace,
    access: ArrayAccess,
    pub site: &'a AccessSite,
}

impl<'a> AccessedElement<'a> {
    /// Returns the accesses made during `instants`, in order. Searching a list for a value does not
    /// count as accessing an element.
    pub fn all_during(
        trace: &'a Trace,
        instants: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = AccessedElement<'a>> {
        let position =
            |at: usize| trace.accesses.partition_point(|access| (access.instant as usize) < at);
        let accesses = trace
            .accesses
            .get(position(instants.start)..position(instants.end))
            .unwrap_or_default();
        let used = accesses.iter().filter_map(move |&access| {
            Some(AccessedElement {
                trace,
                access,
                site: trace.legend.sites.get(access.site as usize)?,
            })
        });
        used.filter(|cell| {
            cell.access.indices[0].is_some()
                && (!cell.site.is_key
                    || matches!(cell.whole_array_after(0), Some(Value::Set(_) | Value::Map(_))))
        })
    }

    pub fn instant(&self) -> usize {
        self.access.instant as usize
    }

    pub fn indices(&self) -> Vec<i64> {
        self.access.indices.into_iter().flatten().map(i64::from).collect()
    }

    /// Returns the value of the whole array as it is `later` trace records after the access.
    pub fn whole_array_after(&self, later: usize) -> Option<&'a Value> {
        self.trace.value(&self.site.name, self.access.call as usize, self.instant() + later)
    }

    /// Returns the value of the element as it is `later` trace records after the access.
    pub fn value(&self, later: usize) -> Option<Value> {
        self.indices()
            .into_iter()
            .try_fold(self.whole_array_after(later)?.clone(), |value, index| value.get(index))
    }

    /// Returns the access as the program would write it, such as `flag[3]` or `3 in seen`.
    pub fn text(&self) -> String {
        let name = &self.site.name;
        let indices = self.indices();
        match self.whole_array_after(0) {
            Some(Value::Set(_)) => format!("{} in {name}", indices[0]),
            _ => indices.iter().fold(name.to_string(), |text, index| format!("{text}[{index}]")),
        }
    }

    /// Returns the length of the list if an index is out of bounds, both before and after the
    /// statement runs.
    pub fn out_of_bounds_length(&self, n: usize) -> Option<usize> {
        let exceeded_length = |mut value: &Value| {
            for index in self.indices() {
                let Value::List(cells) = value else { return None };
                let is_grid = cells.first().is_some_and(Value::is_collection);
                let traced_limit = if is_grid { max_traced_rows(n) } else { MAX_ELEMENTS };
                match usize::try_from(index).map(|index| cells.get(index)) {
                    Ok(Some(inner)) => value = inner,
                    // The tracer may have truncated this list, so its real length is unknown.
                    _ if cells.len() == traced_limit => return None,
                    _ => return Some(cells.len()),
                }
            }
            None
        };
        let length = exceeded_length(self.whole_array_after(0)?)?;
        self.whole_array_after(1)
            .is_none_or(|later| exceeded_length(later).is_some())
            .then_some(length)
    }

    /// Returns the first access that is out of bounds, with the length of its list.
    pub fn first_out_of_bounds(trace: &'a Trace, n: usize) -> Option<(AccessedElement<'a>, usize)> {
        AccessedElement::all_during(trace, 0..usize::MAX)
            .find_map(|cell| Some((cell, cell.out_of_bounds_length(n)?)))
    }
}
