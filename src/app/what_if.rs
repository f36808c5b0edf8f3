//! What a search prints with some of its lines left out, against the right answer.

use super::watchable::{Headline, Tone};
use nqueens_engine::count::{self, ProgressMeter};
use nqueens_engine::{Search, Survey};
use nqueens_text::listing::Listing;
use nqueens_text::{Phrase, msg};

/// The solutions of a board of up to this size are counted in a moment.
const LARGEST_COUNTED: usize = 14;

/// The right answer, if the search needs it for its headline and it is quickly had.
pub fn right_count(search: &Search) -> Option<u64> {
    let is_wanted = !search.left_out.is_empty() && search.n <= LARGEST_COUNTED;
    is_wanted.then(|| count::solutions(&search.without_changes(), &ProgressMeter::default()) as u64)
}

pub fn headline(
    search: &Search,
    survey: &Survey,
    right: Option<u64>,
    listing: &Listing,
) -> Headline {
    let (tone, word, key) = match (survey.totals(), right) {
        (None, _) if survey.is_estimate() => (Tone::Neutral, "what-if.word", "what-if.too-long"),
        (None, _) => (Tone::Neutral, "what-if.word", "what-if.counting"),
        (Some(_), None) => (Tone::Neutral, "what-if.word", "what-if.prints"),
        (Some(totals), Some(right)) if totals.solutions != right => {
            (Tone::Bad, "verdict.wrong", "what-if.other-count")
        }
        _ if survey.has_invalid_board => (Tone::Bad, "verdict.wrong", "what-if.other-boards"),
        _ => (Tone::Good, "verdict.right", "what-if.same"),
    };
    let mut numbers: Vec<usize> =
        search.left_out.lines().map(|line| listing.line(line.into_str()).number).collect();
    numbers.sort_unstable();
    let count = survey.totals().map_or(0, |totals| totals.solutions);
    let text = msg!(key, lines = Phrase::list(numbers), count = count, right = right.unwrap_or(0));
    Headline { is_whole: true, ..Headline::new(tone, msg!(word), text) }
}
