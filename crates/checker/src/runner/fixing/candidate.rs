//! A candidate is an edit that may fix the program.

use crate::analysis::help::LineChange;
use crate::runner::syntax::Edits;

#[derive(Clone)]
pub struct CandidateFix {
    pub edits: Edits,
    /// The changed lines. The report names the first change.
    pub changes: Vec<LineChange>,
    /// How unlikely the fix is. Rules give a cost of 0 or 1 to bugs that students make all the
    /// time, and up to about 9 to rare bugs.
    pub cost: i32,
    /// Candidates with the same key make the same edit in different places. They are also tried as
    /// one combined edit, because a bug may have been copied and pasted.
    pub duplicate_key: Option<String>,
}

impl CandidateFix {
    /// Returns a candidate that makes both edits, or `None` if the edits overlap.
    pub fn combine(&self, other: &CandidateFix) -> Option<CandidateFix> {
        if self.edits.overlaps(&other.edits) {
            return None;
        }
        let mut changes = [&self.changes[..], &other.changes].concat();
        changes.sort_by_key(|change| change.line);
        changes.dedup();
        let edits = self.edits.clone().followed_by(&other.edits);
        Some(CandidateFix { edits, changes, cost: self.cost + other.cost, duplicate_key: None })
    }
}
