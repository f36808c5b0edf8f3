//! A set of changes to a text. Each change is located by its byte range in the original text.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replacement(range: Range<usize>, text: impl Into<String>) -> Edits {
        Edits(vec![(range, text.into())])
    }

    pub fn followed_by(mut self, later: &Edits) -> Edits {
        self.0.extend_from_slice(&later.0);
        self
    }

    pub fn overlaps(&self, other: &Edits) -> bool {
        let collide =
            |a: &Range<usize>, b: &Range<usize>| a == b || (a.start < b.end && b.start < a.end);
        self.0.iter().any(|(own, _)| other.0.iter().any(|(range, _)| collide(own, range)))
    }

    pub fn starts_with_line_break(&self) -> bool {
        self.0.first().is_some_and(|(_, text)| text.starts_with('\n'))
    }

    /// Inserts text at an offset. Insertions at the same offset appear in the order in which they
    /// were added.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// Returns the edited text. An edit that starts inside a range that another edit replaces is
    /// skipped.
    pub fn apply(&self, text: &str) -> String {
        let mut edits: Vec<_> = self.0.iter().collect();
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let mut edited = String::new();
        let mut copied_to = 0;
        for (range, new) in edits {
            if let Some(kept) = text.get(copied_to..range.start) {
                edited.extend([kept, new]);
                copied_to = range.end;
            }
        }
        edited + &text[copied_to..]
    }
}
