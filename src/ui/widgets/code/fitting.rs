//! Fits a listing into a pane that is too narrow or too short for it.

use std::ops::Range;

use nqueens_text::listing::SourceLine;
use nqueens_text::{display_width, indent_width, wrap_code};

/// Fits code into a narrow pane, first by halving the indentation and then by wrapping lines.
pub struct LineWrapper {
    margin: usize,
    halves_indent: bool,
    width: usize,
}

impl LineWrapper {
    pub fn new(lines: &[SourceLine], width: usize) -> LineWrapper {
        let non_blank = lines.iter().filter(|line| !line.text.trim().is_empty());
        let margin = non_blank.map(|line| indent_width(&line.text)).min().unwrap_or(0);
        let mut body = lines.iter().filter(|line| indent_width(&line.text) > margin);
        LineWrapper {
            margin,
            width,
            halves_indent: body.any(|line| display_width(&line.text) - margin > width),
        }
    }

    pub fn row_count(&self, text: &str) -> usize {
        // A text is never wider than its length in bytes, and most lines are short.
        if text.len() <= self.width + self.margin { 1 } else { self.wrap(text).len() }
    }

    pub fn wrap(&self, text: &str) -> Vec<String> {
        let mut depth = indent_width(text).saturating_sub(self.margin);
        if self.halves_indent {
            depth /= 2;
        }
        wrap_code(&format!("{}{}", " ".repeat(depth), text.trim_start()), self.width)
    }
}

/// Returns the indices of the lines of the function that starts at `start`, without the closing
/// braces at its end.
pub fn function_lines(lines: &[SourceLine], start: usize) -> Range<usize> {
    let margin = indent_width(&lines[start].text);
    let body = lines[start + 1..].iter().take_while(|line| indent_width(&line.text) > margin);
    let mut end = start + 1 + body.count();
    while lines[end - 1].text.trim() == "}" {
        end -= 1;
    }
    start..end
}

/// Returns true if the line at `index` is an `if` or an `else` whose whole body is the next line.
/// The two can then share a row, and are still valid code in every listing's language.
pub fn has_one_line_body(lines: &[SourceLine], index: usize) -> bool {
    let [head, body, rest @ ..] = &lines[index..] else { return false };
    let is_branch = ["if ", "else"].iter().any(|word| head.text.trim_start().starts_with(word));
    let is_complete = head.text.ends_with([')', ':']) || head.text.ends_with("else");
    let depth = indent_width(&head.text);
    is_branch
        && is_complete
        && indent_width(&body.text) > depth
        && rest.first().is_none_or(|next| indent_width(&next.text) <= depth)
}
