//! `--ascii`: one pass over the finished picture, so that no pane can forget it.

use ratatui::buffer::Buffer;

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

/// Letters are left alone: Korean is still Korean.
pub fn convert(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let Some(symbol) =
            cell.symbol().chars().next().filter(|c| !c.is_ascii() && !c.is_alphanumeric())
        else {
            continue;
        };
        let listed = REPLACEMENTS.iter().find(|(symbols, _)| symbols.contains(symbol));
        cell.set_char(match (listed, symbol) {
            (Some(&(_, replacement)), _) => replacement,
            (None, '\u{2500}'..='\u{257f}') => '+',
            (None, '\u{2580}'..='\u{259f}') => '#',
            (None, _) => '*',
        });
    }
}
