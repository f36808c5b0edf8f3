//! An edit that may be the fix.

use crate::analysis::help::Change;
use crate::runner::syntax::Edits;

#[derive(Clone)]
pub struct Candidate {
    pub edits: Edits,
    /// The first is the one that is named.
    pub changes: Vec<Change>,
    /// How unlikely it is. A rule gives from 1, for what learners do all the time, to 9.
    pub cost: i32,
    /// Edits with the same key are also tried all at once: a slip gets copied and pasted.
    pub twin: Option<String>,
}

impl Candidate {
    /// `None` if the two change the same text.
    pub fn with(&self, other: &Candidate) -> Option<Candidate> {
        let mut changes = [&self.changes[..], &other.changes].concat();
        changes.sort_by_key(|change| change.line);
        changes.dedup();
        let edits = self.edits.clone().then(&other.edits);
        let cost = self.cost + other.cost;
        (!self.edits.overlaps(&other.edits)).then_some(Candidate {
            edits,
            changes,
            cost,
            twin: None,
        })
    }
}
