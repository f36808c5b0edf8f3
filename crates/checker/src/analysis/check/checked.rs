//! One output, read and graded.

use super::reading::Options;
use super::{Expect, Grade, OutputForm, Reading, alternatives, hints, known_bugs, normalize};
use nqueens_engine::Search;
use nqueens_text::Message;

const MAX_KEPT_BYTES: usize = 4 << 20;

pub struct Checked {
    pub reading: Reading,
    pub grade: Grade,
    /// The known wrong program that prints just this, if only one does. `None` until `find_lookalike`.
    pub lookalike: Option<Search>,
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
        let read = |text: &str| Checked::nearest(text, search, base, expect, total);
        let is_right = |checked: &Checked| checked.grade.is_right() == Some(true);
        let first = read(text);
        if first.as_ref().is_ok_and(is_right) || text.len() > MAX_KEPT_BYTES {
            return first;
        }
        let mut others = normalize::versions(text, search.n).flat_map(|tidied| read(&tidied));
        // One solution, or some on a board too large to count, may be all that was asked for.
        let has_none = first.as_ref().map_or(true, |checked| checked.grade.valid == 0);
        let is_better = |checked: &Checked| {
            checked.grade.valid > 0
                && (is_right(checked) || (has_none && checked.grade.invalid == 0))
        };
        others.find(is_better).map_or(first, Ok)
    }

    fn nearest(
        text: &str,
        search: &Search,
        base: Option<usize>,
        expect: Option<Expect>,
        total: Option<u64>,
    ) -> Result<Checked, Message> {
        let read = |options| {
            let reading = Reading::new(text, options)?;
            let grade = Grade::new(&reading, search, expect, total)?;
            Ok(Checked { reading, grade, lookalike: None })
        };
        let plain = Options { n: search.n, base, total, ..Options::default() };
        let first: Result<Checked, Message> = read(plain);
        let grade = first.as_ref().ok().map(|checked| &checked.grade);
        let (valid, invalid) = grade.map_or((0, 0), |grade| (grade.valid, grade.invalid));
        let is_right = grade.is_some_and(|grade| grade.is_right() == Some(true));
        if is_right && (valid > 0 || total != Some(0) || grade.is_some_and(|g| g.count.is_some())) {
            return first;
        }
        // On a board of one square, a count of 0 could pass for a board.
        let denies = search.n == 1
            && expect != Some(Expect::Any)
            && first.as_ref().is_ok_and(|checked| checked.reading.has_labelled_zero());
        // A large reading is made again at the end, so that two are never held at once.
        let first = (text.len() <= MAX_KEPT_BYTES).then_some(first);

        // Any queen of a larger grid passes for a board of one square.
        if (valid == 0 || search.n == 1)
            && let Some(n) = alternatives::larger_size(text, plain)
            && let Ok(larger) = read(Options { n, total: None, ..plain })
            && (invalid > 0 || larger.reading.form == Some(OutputForm::Grids))
        {
            return Ok(larger);
        }
        if !is_right && !denies {
            // With a wrong output too, the figures are better without the prompt.
            let mut better = None;
            for options in alternatives::readings(text, plain) {
                let Ok(checked) = read(options) else { continue };
                let grade = &checked.grade;
                if grade.is_right() == Some(true) && (grade.valid > 0 || options.guesses_count) {
                    return Ok(checked);
                }
                if options.prompt.is_some() && grade.valid > valid {
                    better = better.or(Some(options));
                }
            }
            if let Some(options) = better {
                return read(options);
            }
        }
        first.unwrap_or_else(|| read(plain))
    }

    /// The likely cause of a wrong output, other than a known bug.
    pub fn hint(&self, search: &Search) -> Option<Message> {
        hints::find(&self.reading, &self.grade, search)
    }

    /// Runs the known wrong programs if the output is wrong, which can take a second.
    pub fn find_lookalike(&mut self, search: &Search) {
        if self.grade.is_right() == Some(false) {
            self.lookalike = known_bugs::find(&self.reading, search);
        }
    }

    pub fn verdict(&self) -> Option<&'static str> {
        self.grade.is_right().map(|right| if right { "right" } else { "wrong" })
    }

    pub fn lookalike_names(&self) -> Vec<&'static str> {
        self.lookalike
            .iter()
            .map(|search| search.bug.map_or(search.algorithm.name(), |bug| bug.into_str()))
            .collect()
    }
}
