//! Measures and wraps text in terminal columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const TAB_WIDTH: usize = 4;
const MAX_EXCERPT_CHARS: usize = 40;

/// Returns the number of terminal columns that the text occupies.
pub fn display_width(text: &str) -> usize {
    text.width()
}

/// Returns the width of a line's indentation. A tab counts as four spaces.
pub fn indent_width(line: &str) -> usize {
    let whitespace = line.chars().take_while(|c| c.is_whitespace());
    whitespace.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// Pads the text with spaces on both sides until it is `columns` wide.
pub fn pad_to_centre(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(display_width(text));
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

/// Makes untrusted text safe to print in a terminal. Control characters and bidirectional
/// formatting characters are replaced with U+FFFD.
pub fn to_printable(text: &str) -> String {
    let sanitize = |c: char| match c {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    };
    text.chars().map(sanitize).collect()
}

/// Returns the start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Truncates the text to `max_width` columns, ending it with `…` if anything was cut off.
pub fn truncate_to_width(text: &str, max_width: usize) -> String {
    if display_width(text) <= max_width {
        return text.to_owned();
    }
    let mut kept = String::new();
    for c in text.chars() {
        kept.push(c);
        if display_width(&kept) >= max_width {
            kept.pop();
            break;
        }
    }
    kept + "…"
}

/// Wraps characters, each of which carries a tag, into lines that are at most `columns` wide. A
/// line breaks at every newline, and at a space where possible.
pub fn wrap_tagged<T: Copy>(
    characters: impl IntoIterator<Item = (char, T)>,
    columns: usize,
) -> Vec<Vec<(char, T)>> {
    let measure =
        |line: &[(char, T)]| line.iter().map(|(c, _)| c.width().unwrap_or(0)).sum::<usize>();
    let mut lines = Vec::new();
    let mut line: Vec<(char, T)> = Vec::new();
    let mut line_width = 0;
    for (c, tag) in characters {
        let char_width = c.width().unwrap_or(0);
        let overflows = line_width + char_width > columns && !line.is_empty();
        if c == '\n' || (overflows && c == ' ') {
            lines.push(std::mem::take(&mut line));
            line_width = 0;
            continue;
        }
        if overflows {
            let last_word = match line.iter().rposition(|&(c, _)| c == ' ') {
                Some(space) => line.drain(space..).skip(1).collect(),
                None => Vec::new(),
            };
            lines.push(std::mem::replace(&mut line, last_word));
            line_width = measure(&line);
        }
        line.push((c, tag));
        line_width += char_width;
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}

/// Wraps untagged text into lines that are at most `columns` wide.
pub fn wrap_plain(text: &str, columns: usize) -> Vec<String> {
    let lines = wrap_tagged(text.chars().map(|c| (c, ())), columns);
    lines.iter().map(|line| line.iter().map(|(c, ())| c).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_hangul_is_two_columns_wide() {
        assert_eq!(wrap_plain("one two three\nfour", 7), ["one two", "three", "four"]);
        assert_eq!(wrap_plain("상태 공간 트리", 9), ["상태 공간", "트리"]);
        assert_eq!(wrap_plain("abcdefgh", 3), ["abc", "def", "gh"]);
    }

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(to_printable("a\x1b[2J\u{9b}\tb"), "a\u{fffd}[2J\u{fffd} b");
    }
}
