//! A program's trace so far, together with the search and the arrays that were found in it.

use super::queens::{Exploration, InferenceOverrides};
use super::trace::{TracedArray, TracedRun};
use nqueens_text::names::BoardNames;

pub struct Findings {
    pub tracing: TracedRun,
    pub n: usize,
    pub exploration: Option<Exploration>,
    /// The arrays to show. The array that holds the queens comes first.
    pub arrays: Vec<TracedArray>,
}

impl Findings {
    pub fn new(tracing: TracedRun, hints: &InferenceOverrides, n: usize) -> Findings {
        let trace = &tracing.trace;
        let exploration = Exploration::find(trace, n, hints);
        let mut arrays = TracedArray::find_all(
            trace,
            exploration.as_ref().map(Exploration::first_and_last_call),
            n,
        );
        let queens_name = exploration.as_ref().map(|exploration| &exploration.queen_variable.name);
        arrays.sort_by_key(|array| Some(&array.name) != queens_name);
        Findings { tracing, n, exploration, arrays }
    }

    /// Returns the way to name squares in messages. Rows and columns are numbered as the program
    /// numbers them, unless `base` is given.
    pub fn square_names(&self, base: Option<usize>) -> Option<BoardNames> {
        let exploration = self.exploration.as_ref()?;
        Some(BoardNames::new(
            &exploration.search,
            base.unwrap_or(exploration.queen_variable.base as usize),
        ))
    }
}
