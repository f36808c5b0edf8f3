//! Changes to a text, each given by its place in the original.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn one(range: Range<usize>, text: impl Into<String>) -> Edits {
        Edits(vec![(range, text.into())])
    }

    pub fn then(mut self, later: &Edits) -> Edits {
        self.0.extend_from_slice(&later.0);
        self
    }

    pub fn overlaps(&self, other: &Edits) -> bool {
        let meet =
            |a: &Range<usize>, b: &Range<usize>| a == b || (a.start < b.end && b.start < a.end);
        self.0.iter().any(|(own, _)| other.0.iter().any(|(range, _)| meet(own, range)))
    }

    pub fn starts_with_line_break(&self) -> bool {
        self.0.first().is_some_and(|(_, text)| text.starts_with('\n'))
    }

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
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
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
