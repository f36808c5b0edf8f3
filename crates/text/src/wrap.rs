//! Measuring and breaking text by terminal columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn width(text: &str) -> usize {
    text.width()
}

/// A tab counts as four spaces.
pub fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

pub fn centred(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(width(text));
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

/// Text from outside the program, made safe for a terminal: control characters, and the marks
/// that reorder a line, become U+FFFD.
pub fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    };
    text.chars().map(safe).collect()
}

/// The start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    text.char_indices()
        .nth(40)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// With `…` in place of what is over `room` columns.
pub fn fitted(text: &str, room: usize) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let mut kept = String::new();
    for c in text.chars() {
        kept.push(c);
        if width(&kept) >= room {
            kept.pop();
            break;
        }
    }
    kept + "…"
}

/// Breaks tagged characters into lines of at most `columns`: at spaces where it can, and at
/// every newline.
pub fn wrap<T: Copy>(
    characters: impl IntoIterator<Item = (char, T)>,
    columns: usize,
) -> Vec<Vec<(char, T)>> {
    let measure =
        |line: &[(char, T)]| line.iter().map(|(c, _)| c.width().unwrap_or(0)).sum::<usize>();
    let mut lines = Vec::new();
    let mut line: Vec<(char, T)> = Vec::new();
    let mut used = 0;
    for (c, tag) in characters {
        let wide = c.width().unwrap_or(0);
        let overflows = used + wide > columns && !line.is_empty();
        if c == '\n' || (overflows && c == ' ') {
            lines.push(std::mem::take(&mut line));
            used = 0;
            continue;
        }
        if overflows {
            let space = line.iter().rposition(|&(c, _)| c == ' ');
            let carried =
                space.map(|space| line.drain(space..).skip(1).collect()).unwrap_or_default();
            lines.push(std::mem::replace(&mut line, carried));
            used = measure(&line);
        }
        line.push((c, tag));
        used += wide;
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}

/// Like [`wrap`], for text with no tags.
pub fn wrap_plain(text: &str, columns: usize) -> Vec<String> {
    let lines = wrap(text.chars().map(|c| (c, ())), columns);
    lines.iter().map(|line| line.iter().map(|(c, ())| c).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_count_hangul_double() {
        assert_eq!(wrap_plain("one two three\nfour", 7), ["one two", "three", "four"]);
        assert_eq!(wrap_plain("상태 공간 트리", 9), ["상태 공간", "트리"]);
        assert_eq!(wrap_plain("abcdefgh", 3), ["abc", "def", "gh"]);
    }

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(printable("a\x1b[2J\u{9b}\tb"), "a\u{fffd}[2J\u{fffd} b");
    }
}
