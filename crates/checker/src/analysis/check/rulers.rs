//! Recognizes rulers, which are column headings such as `0 1 2 3` above a grid or a table. Such a
//! line could also be a wrong board, so it is not treated as a ruler if other lines have the same
//! layout.

use super::counts;
use super::remarks::has_words;
use super::tokens::{self, Token};

/// This many lines are enough to show how an output is laid out.
const SAMPLE_LINES: usize = 400;
const MAX_RULER_BYTES: usize = 400;

/// Returns true if the lines that look like rulers in this output really are rulers.
pub fn has_column_headings(text: &str, n: usize) -> bool {
    let lines =
        text.lines().filter(|line| !line.trim().is_empty() && line.len() <= MAX_RULER_BYTES);
    let (rulers, others): (Vec<_>, Vec<_>) =
        lines.take(SAMPLE_LINES).partition(|line| looks_like_column_heading(line, n));
    let Some(ruler) = rulers.first() else { return false };
    let is_labelled = |line: &str| has_words(line) && !counts::is_prompt(&tokenize(line));
    let has_same_layout = |line: &&str| {
        let numbers = parse_numbers(line);
        let is_grid_row = numbers.iter().all(|number| (0..=1).contains(number));
        numbers.len() == n && !is_grid_row && is_labelled(line) == is_labelled(ruler)
    };
    // A single ruler may be the heading of a table. If there are several rulers, each grid should
    // have one or two, so there must be at least N / 2 other lines for each ruler.
    let has_enough_rows =
        others.len() >= 2 && (rulers.len() == 1 || 2 * others.len() >= n * rulers.len());
    let has_content_below =
        others.len() >= n || others.iter().any(|line| parse_numbers(line).len() >= n);
    has_enough_rows && has_content_below && !others.iter().any(has_same_layout)
}

/// Returns true if the numbers on a line are the column numbers in order, starting at 0 or at 1.
pub fn looks_like_column_heading(line: &str, n: usize) -> bool {
    if n < 3 || line.len() > MAX_RULER_BYTES || line.contains(['[', '(', '{', ',']) {
        return false;
    }
    let numbers = parse_numbers(line);
    [0, 1].into_iter().any(|base| numbers.iter().copied().eq(base..base + n as i64))
}

fn tokenize(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    tokens::split(line, &mut tokens);
    tokens
}

fn parse_numbers(line: &str) -> Vec<i64> {
    tokenize(line).iter().filter_map(Token::number).collect()
}
