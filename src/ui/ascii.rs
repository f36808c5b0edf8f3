//! Implements `--ascii` as a single pass over the finished frame, so that no pane has to handle it.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;

const BOX_DRAWING: RangeInclusive<char> = '\u{2500}'..='\u{257f}';
const BLOCK_ELEMENTS: RangeInclusive<char> = '\u{2580}'..='\u{259f}';

const REPLACEMENTS: [(&str, char); 21] = [
    ("♛", 'Q'),
    ("♜", 'R'),
    ("♕♖", 'q'),
    ("·╌", '.'),
    ("✗×╳", 'x'),
    ("✓", 'v'),
    ("─−–", '-'),
    ("━", '='),
    ("│┃", '|'),
    ("╱", '/'),
    ("╲", '\\'),
    ("→▸▶›»", '>'),
    ("←◀↩«", '<'),
    ("↑▲△", '^'),
    ("↓▼", 'v'),
    ("▒", ':'),
    ("░", '.'),
    ("◆", '*'),
    ("○", 'o'),
    ("●", 'O'),
    ("…", '~'),
];

/// Replaces non-ASCII symbols with ASCII characters. Letters and digits are kept, so Korean text
/// stays readable.
pub fn convert_to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let Some(symbol) = cell.symbol().chars().next() else { continue };
        if !symbol.is_ascii() && !symbol.is_alphanumeric() {
            cell.set_char(replacement_for(symbol));
        }
    }
}

fn replacement_for(symbol: char) -> char {
    let listed = REPLACEMENTS.iter().find(|(symbols, _)| symbols.contains(symbol));
    if let Some(&(_, replacement)) = listed {
        return replacement;
    }
    if BOX_DRAWING.contains(&symbol) {
        '+'
    } else if BLOCK_ELEMENTS.contains(&symbol) {
        '#'
    } else {
        '*'
    }
}
