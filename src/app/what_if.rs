//! This module compares the output of a search that has lines left out with the correct answer.

use super::watchable::{Headline, HeadlineTone};
use nqueens_engine::count::{self, ProgressMeter};
use nqueens_engine::{RunMeasurement, Search};
use nqueens_text::listing::Listing;
use nqueens_text::{PlaceholderValue, msg};

/// Solutions are counted only up to this board size, because larger boards take noticeably long.
const MAX_COUNTED_N: usize = 14;

/// Returns the correct number of solutions, if the search has lines left out and the board is small
/// enough to count quickly.
pub fn correct_solution_count(search: &Search) -> Option<u64> {
    let should_count = !search.left_out.is_empty() && search.n <= MAX_COUNTED_N;
    if !should_count {
        return None;
    }
    Some(count::solutions(&search.without_bug_or_left_out_lines(), &ProgressMeter::default()) as u64)
}

pub fn headline(
    search: &Search,
    measurement: &RunMeasurement,
    right: Option<u64>,
    listing: &Listing,
) -> Headline {
    let (tone, word, key) = match (measurement.totals(), right) {
        (None, _) if measurement.is_estimate() => {
            (HeadlineTone::Neutral, "what-if.word", "what-if.too-long")
        }
        (None, _) => (HeadlineTone::Neutral, "what-if.word", "what-if.counting"),
        (Some(_), None) => (HeadlineTone::Neutral, "what-if.word", "what-if.prints"),
        (Some(totals), Some(right)) if totals.solutions != right => {
            (HeadlineTone::Bad, "verdict.wrong", "what-if.other-count")
        }
        (Some(_), Some(_)) if measurement.has_invalid_board => {
            (HeadlineTone::Bad, "verdict.wrong", "what-if.other-boards")
        }
        _ => (HeadlineTone::Good, "verdict.right", "what-if.same"),
    };
    let mut numbers: Vec<usize> =
        search.left_out.lines().map(|line| listing.line(line.into_str()).number).collect();
    numbers.sort_unstable();
    let count = measurement.totals().map_or(0, |totals| totals.solutions);
    let text = msg!(
        key,
        lines = PlaceholderValue::list(numbers),
        count = count,
        right = right.unwrap_or(0)
    );
    Headline::new(tone, msg!(word), text)
}
