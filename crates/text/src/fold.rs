//! Wraps a line of code to fit a narrow pane.

use super::wrap::{display_width, indent_width, wrap_plain};

/// Continuation rows are indented this many columns more than the first row.
const HANGING_INDENT: usize = 4;
/// A line of code reads best when it is broken after an operator or a separator.
const BREAK_AFTER: [&str; 7] = [" = ", " || ", " && ", " or ", " and ", ", ", "; "];

/// Splits a line of code into rows that are at most `columns` wide. No code is cut off.
pub fn wrap_code(line: &str, columns: usize) -> Vec<String> {
    let mut rest = line.trim();
    let mut rows = Vec::new();
    let first_margin = indent_width(line).min(columns / 3);
    loop {
        let margin = if rows.is_empty() {
            first_margin
        } else {
            (first_margin + HANGING_INDENT).min(columns / 2)
        };
        let room = (columns - margin).max(2);
        if display_width(rest) <= room {
            rows.push(" ".repeat(margin) + rest);
            return rows;
        }
        let end = find_break(rest, room);
        rows.push(" ".repeat(margin) + rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
}

/// Returns the byte offset at which the first row ends: after the last operator or separator that
/// fits, or else after the last word that fits.
fn find_break(code: &str, room: usize) -> usize {
    let words_end = wrap_plain(code, room).first().map_or(code.len(), String::len);
    let with_space = code.get(..words_end + 1).unwrap_or(&code[..words_end]);
    let break_points = BREAK_AFTER
        .iter()
        .filter_map(|separator| Some(with_space.rfind(separator)? + separator.len()));
    break_points.max().unwrap_or(words_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_breaks_after_an_operator_and_loses_no_text() {
        assert_eq!(
            wrap_code("  int gap = Math.abs(a - b);", 24),
            ["  int gap =", "      Math.abs(a - b);"]
        );
        let without_spaces = |text: &str| text.replace(' ', "");
        for line in [
            "        if (a[i] || b[i+j] || c[i-j+n]) continue;  // 세 줄을 검사",
            "x".repeat(50).as_str(),
        ] {
            for columns in 8..70 {
                let rows = wrap_code(line, columns);
                assert!(rows.iter().all(|row| display_width(row) <= columns), "{rows:?}");
                assert_eq!(without_spaces(&rows.concat()), without_spaces(line));
            }
        }
    }
}
