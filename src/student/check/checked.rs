//! One output, read and graded.

use super::{Expect, Grade, Reading, lookalike};
use crate::engine::Search;
use crate::text::Message;

pub struct Checked {
    pub reading: Reading,
    pub grade: Grade,
    /// The known wrong programs that print just this. Empty until `find_lookalikes`.
    pub lookalikes: Vec<Search>,
}

impl Checked {
    /// `base` and `expect` are worked out if they are not given. `total` is the number of
    /// solutions, if that is known. An error says why the output cannot be judged.
    pub fn new(
        text: &str,
        search: &Search,
        base: Option<usize>,
        expect: Option<Expect>,
        total: Option<u64>,
    ) -> Result<Checked, Message> {
        let reading = Reading::new(text, search.n, base)?;
        let grade = Grade::new(&reading, search, expect, total)?;
        Ok(Checked { reading, grade, lookalikes: Vec::new() })
    }

    /// Runs the known wrong programs if the output is wrong, which can take a second.
    pub fn find_lookalikes(&mut self, search: &Search) {
        if self.grade.is_right() == Some(false) {
            self.lookalikes = lookalike::lookalikes(&self.reading, search);
        }
    }

    pub fn verdict(&self) -> Option<&'static str> {
        self.grade.is_right().map(|right| if right { "right" } else { "wrong" })
    }

    pub fn lookalike_names(&self) -> Vec<&'static str> {
        self.lookalikes
            .iter()
            .map(|search| search.bug.map_or(search.algorithm.name(), |bug| bug.into_str()))
            .collect()
    }
}
