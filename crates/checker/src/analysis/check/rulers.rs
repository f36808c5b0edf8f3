//! Rulers: `0 1 2 3` over a grid or a table. The same numbers may be a wrong board, but then other
//! lines are laid out like it.

use super::counts;
use super::remarks::has_words;
use super::tokens::{self, Token};

/// So many lines show how an output is laid out.
const SAMPLE_LINES: usize = 400;
const LONGEST_RULER: usize = 400;

/// True if every line that `is_ruler` should be taken for one.
pub fn has_rulers(text: &str, n: usize) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && line.len() <= LONGEST_RULER);
    let (rulers, others): (Vec<_>, Vec<_>) =
        lines.take(SAMPLE_LINES).partition(|line| is_ruler(line, n));
    let Some(ruler) = rulers.first() else { return false };
    let is_labelled = |line: &str| has_words(line) && !counts::is_prompt(&split(line));
    let is_alike = |line: &&str| {
        let numbers = numbers(line);
        let is_grid_row = numbers.iter().all(|number| (0..=1).contains(number));
        numbers.len() == n && !is_grid_row && is_labelled(line) == is_labelled(ruler)
    };
    // One ruler may head a table. If there are more, each grid has one or two.
    let has_room = others.len() >= 2 && (rulers.len() == 1 || 2 * others.len() >= n * rulers.len());
    let is_over_something = others.len() >= n || others.iter().any(|line| numbers(line).len() >= n);
    has_room && is_over_something && !others.iter().any(is_alike)
}

/// True if the numbers of a line count from 0 or 1 across the board.
pub fn is_ruler(line: &str, n: usize) -> bool {
    if n < 3 || line.len() > LONGEST_RULER || line.contains(['[', '(', '{', ',']) {
        return false;
    }
    let numbers = numbers(line);
    [0, 1].into_iter().any(|base| numbers.iter().copied().eq(base..base + n as i64))
}

fn split(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    tokens::split(line, &mut tokens);
    tokens
}

fn numbers(line: &str) -> Vec<i64> {
    split(line).iter().filter_map(Token::number).collect()
}
