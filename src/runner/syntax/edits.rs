//! Changes to a text, each given by its place in the original.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// Of several at one place, the first that is made comes first.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// One that starts inside what another replaces is left out.
    pub fn apply(&self, text: &str) -> String {
        let mut edits: Vec<_> = self.0.iter().collect();
        edits.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut done) = (String::new(), 0);
        for (range, new) in edits {
            if let Some(kept) = text.get(done..range.start) {
                edited.extend([kept, new]);
                done = range.end;
            }
        }
        edited + &text[done..]
    }
}
