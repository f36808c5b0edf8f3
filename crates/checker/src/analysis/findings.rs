//! A program's trace so far, together with the search and the arrays that were found in it.

use super::queens::{Exploration, Hints};
use super::trace::{TracedArray, Tracing};
use nqueens_text::names::Names;

pub struct Findings {
    pub tracing: Tracing,
    pub n: usize,
    pub exploration: Option<Exploration>,
    /// The arrays to show. The array that holds the queens comes first.
    pub arrays: Vec<TracedArray>,
}

impl Findings {
    pub fn new(tracing: Tracing, hints: &Hints, n: usize) -> Findings {
        let trace = &tracing.trace;
        let exploration = Exploration::find(trace, n, hints);
        let mut arrays = TracedArray::all(trace, exploration.as_ref().map(Exploration::calls), n);
        let queens_name = exploration.as_ref().map(|exploration| &exploration.holder.name);
        arrays.sort_by_key(|array| Some(&array.name) != queens_name);
        Findings { tracing, n, exploration, arrays }
    }

    /// Returns the way to name squares in messages. Rows and columns are numbered as the program
    /// numbers them, unless `base` is given.
    pub fn names(&self, base: Option<usize>) -> Option<Names> {
        let exploration = self.exploration.as_ref()?;
        Some(Names::of(&exploration.search, base.unwrap_or(exploration.holder.base as usize)))
    }
}
