//! Which of a program's variables are shown as arrays, and how. That is settled once for the whole
//! trace, so that no box moves from one step to the next.

use std::collections::HashSet;
use std::sync::Arc;

use super::elements::UsedCell;
use super::history::Trace;
use nqueens_engine::describe::{Array, Content, Holds, Indices, LineKind, Value};

/// A longer one is shown as text.
const MAX_LENGTH: i64 = 130;
/// A wider number is most likely memory that was never set.
const MAX_DIGITS: usize = 5;

pub struct TracedArray {
    pub name: Arc<str>,
    indices: Indices,
    /// How many cells it has, in all its rows.
    length: usize,
}

impl TracedArray {
    /// Those of the globals and of the search's function, given its first call and its last.
    /// Without a search, those of every function.
    pub fn all(trace: &Trace, search: Option<[usize; 2]>, n: usize) -> Vec<TracedArray> {
        let start = search.map_or(0, |[first, _]| trace.calls[first].start);
        let function = search.map(|[first, _]| &trace.calls[first].function);
        let calls = trace.calls.iter().filter(|call| function.is_none_or(|f| *f == call.function));
        let (mut named, mut seen) = (Vec::<(&Arc<str>, Vec<&Value>)>::new(), HashSet::new());
        for variable in calls.flat_map(|call| &call.variables).chain(&trace.globals) {
            let place = named.iter().position(|(name, _)| **name == variable.name);
            let place = place.unwrap_or_else(|| {
                named.push((&variable.name, Vec::new()));
                named.len() - 1
            });
            let instants = [start].into_iter().chain(variable.changes(start..usize::MAX));
            let values = instants.filter_map(|instant| variable.at(instant));
            // Equal values are kept once, so their addresses tell them apart.
            named[place].1.extend(values.filter(|&value| seen.insert((place, &raw const *value))));
        }
        named.into_iter().filter_map(|(name, values)| TracedArray::of(name, &values, n)).collect()
    }

    /// `None` if these `values` do not all fit one row or one grid of boxes.
    fn of(name: &Arc<str>, values: &[&Value], n: usize) -> Option<TracedArray> {
        if !values.iter().all(|value| value.is_collection()) {
            return None;
        }
        let (first, rows) = span(values)?;
        let is_row = |value: &&Value| parts(value).all(is_single);
        let columns = if values.iter().all(is_row) { None } else { Some(columns(values, rows)?) };
        let indices = Indices { first, columns, digits: 1 };
        let mut array =
            TracedArray { name: name.clone(), indices, length: rows * columns.unwrap_or(1) };
        if matches!(values[0], Value::List(_)) {
            array.trim(values, n);
        }
        let cells = |value| (0..array.length).map(move |index| (value, index));
        let contents = values.iter().flat_map(cells).map(|(value, at)| array.content(value, at));
        let widths = contents.map(|content| match content {
            Content::Int(number) => number.to_string().len(),
            _ => 1,
        });
        let fits = array.length / array.indices.columns.unwrap_or(1) <= MAX_LENGTH as usize;
        let digits = fits.then(|| widths.filter(|&width| width <= MAX_DIGITS).max())?;
        array.indices.digits = digits.unwrap_or(1);
        Some(array)
    }

    /// Leaves off the end of an array that was made for the largest N, as far as it never changes.
    fn trim(&mut self, values: &[&Value], n: usize) {
        let changes = |&index: &usize| {
            values.iter().any(|value| self.content(value, index) != self.content(values[0], index))
        };
        let used = (0..self.length).filter(changes);
        match self.indices.columns {
            Some(columns) => {
                let side = used.map(|at| 1 + (at / columns).max(at % columns)).fold(n, usize::max);
                self.length = side.min(self.length / columns) * side.min(columns);
                self.indices.columns = Some(side.min(columns));
            }
            None if self.length > 2 * n + 2 => {
                self.length = used.fold(n, |end, at| end.max(at + 1))
            }
            None => {}
        }
    }

    fn content(&self, value: &Value, index: usize) -> Content {
        let cell = match (self.indices.columns, value) {
            (Some(columns), Value::List(rows)) => {
                rows.get(index / columns).and_then(|row| row.at((index % columns) as i64))
            }
            _ => value.at(self.indices.first + index as i64),
        };
        match cell {
            Some(Value::Int(number)) => Content::Int(number),
            Some(Value::Bool(flag)) => Content::Flag(flag),
            Some(Value::Text(text)) => text.chars().next().map_or(Content::Unused, Content::Letter),
            None if matches!(value, Value::Set(_)) => Content::Flag(false),
            _ => Content::Unused,
        }
    }

    fn value<'a>(&self, trace: &'a Trace, instant: usize) -> Option<&'a Value> {
        trace.value(&self.name, trace.records.get(instant)?.call, instant)
    }

    /// One cell, as the call that runs at an instant sees it.
    pub fn cell(&self, trace: &Trace, instant: usize, index: usize) -> Content {
        self.value(trace, instant).map_or(Content::Unused, |value| self.content(value, index))
    }

    /// The box of a cell that the program used, if it is one of these.
    pub fn place_of(&self, cell: &UsedCell) -> Option<usize> {
        let place = match (&cell.indices()[..], self.indices.columns) {
            (&[index], None) => index - self.indices.first,
            (&[row, column], Some(columns)) if (0..columns as i64).contains(&column) => {
                row * columns as i64 + column
            }
            _ => return None,
        };
        usize::try_from(place)
            .ok()
            .filter(|&place| place < self.length && cell.site.name == self.name)
    }

    pub fn describe(&self, trace: &Trace, instant: usize) -> Array {
        let cells = (0..self.length).map(|index| self.cell(trace, instant, index)).collect();
        Array { name: (*self.name).into(), index: "", holds: Holds::Traced(self.indices), cells }
    }

    /// The instant of the line that gave a cell what it holds `now`. `None` if it has always held that.
    pub fn last_write(&self, trace: &Trace, now: usize, index: usize) -> Option<usize> {
        let held = self.cell(trace, now, index);
        let mut instant = now;
        loop {
            instant = instant.checked_sub(1)?;
            let record = trace.records[instant];
            // A call may have had a copy of its own. If not, the line that made it is the writer.
            if record.kind == LineKind::Return && self.cell(trace, instant, index) != held {
                instant = trace.calls[record.call].start.checked_sub(1)?;
            }
            if self.cell(trace, instant, index) != held {
                return Some(instant);
            }
        }
    }
}

/// The least index of any of the values, and how many there are from that to the greatest.
fn span(values: &[&Value]) -> Option<(i64, usize)> {
    let (mut least, mut greatest) = (0, None);
    for value in values {
        let indices = value.indices();
        if indices.len() != parts(value).count() {
            return None;
        }
        least = indices.iter().fold(least, |least, &index| index.min(least));
        greatest = greatest.max(indices.into_iter().max());
    }
    let length = greatest?.checked_sub(least)?.checked_add(1)?;
    (length <= MAX_LENGTH || matches!(values[0], Value::List(_)))
        .then_some((least, length as usize))
}

/// The longest row of a grid. A list of results is none, since it grows.
fn columns(values: &[&Value], rows: usize) -> Option<usize> {
    let mut longest = 0;
    for value in values {
        let Value::List(all) = value else { return None };
        if all.len() != rows || !all.iter().all(is_grid_row) {
            return None;
        }
        longest = all.iter().map(|row| row.indices().len()).fold(longest, usize::max);
    }
    (longest > 0).then_some(longest)
}

fn is_grid_row(row: &Value) -> bool {
    match row {
        // A tracer writes a fraction as text.
        Value::Text(text) => !text.contains('.') || text.parse::<f64>().is_err(),
        other => matches!(other, Value::List(cells) if cells.iter().all(is_single)),
    }
}

fn parts(value: &Value) -> Box<dyn Iterator<Item = &Value> + '_> {
    match value {
        Value::List(parts) | Value::Set(parts) => Box::new(parts.iter()),
        Value::Map(entries) => Box::new(entries.iter().map(|(_, value)| value)),
        _ => Box::new(std::iter::empty()),
    }
}

/// True if it fits one box.
fn is_single(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.chars().count() <= 1,
        other => !other.is_collection(),
    }
}
