//! Shows the bit masks of each call side by side, so that the shifts are visible. Bit 0 is on the
//! right.

use ratatui::text::{Line, Span};

use crate::ui::shown::ShownState;
use crate::ui::theme::board_line_symbol;
use nqueens_engine::describe::ArraySnapshot;

/// The width of the column that shows each mask's symbol and name.
const LABEL_WIDTH: usize = 9;

pub fn lines(shown: &ShownState, masks: &[&ArraySnapshot], width: u16) -> Vec<Line<'static>> {
    let Some(first) = masks.first() else { return Vec::new() };
    let theme = shown.ui.theme;
    let n = shown.search.n;
    let order = shown.search.order;
    let pitch = n.max(4) + 2;
    let calls = first.elements.iter().filter(|cell| cell.value().is_some()).count();
    let max_calls = (usize::from(width).saturating_sub(LABEL_WIDTH) / pitch).max(1);
    let levels = calls.saturating_sub(max_calls)..calls;

    let mut heading = Line::raw(" ".repeat(LABEL_WIDTH));
    for level in levels.clone() {
        let style = if level + 1 == calls { theme.strong } else { theme.dim };
        heading.push_span(Span::styled(
            format!("{:>pitch$}", format!("{}={level}", first.index)),
            style,
        ));
    }
    let mut lines = vec![heading];
    for array in masks {
        let set_bit_style =
            array.board_line_kind().map_or(theme.good, |line| theme.board_line_style(line));
        let label =
            format!("{} {}", array.board_line_kind().map_or(" ", board_line_symbol), array.name);
        let mut line = Line::from(Span::styled(format!("{label:LABEL_WIDTH$}"), set_bit_style));
        for level in levels.clone() {
            let Some(mask) = array.elements[level].value() else { continue };
            line.push_span(" ".repeat(pitch - n));
            for bit in (0..n).rev() {
                let has_queen = shown.snapshot.queens.contains(&order.square(level, bit));
                let (digit, style) = if mask >> bit & 1 == 0 {
                    ("0", theme.dim)
                } else if has_queen {
                    ("1", theme.placed)
                } else {
                    ("1", set_bit_style)
                };
                line.push_span(Span::styled(digit, style));
            }
        }
        lines.push(line);
    }
    lines
}
