//! The masks of each call side by side, so that the shifts can be seen. Bit 0 is at the right.

use ratatui::text::{Line, Span};

use crate::ui::shown::Shown;
use crate::ui::theme::mark;
use nqueens_engine::describe::Array;

/// Holds a mask's mark and name.
const LEFT: usize = 9;

pub fn lines(shown: &Shown, masks: &[&Array], width: u16) -> Vec<Line<'static>> {
    let Some(first) = masks.first() else { return Vec::new() };
    let (theme, n, order) = (shown.ui.theme, shown.search.n, shown.search.order);
    let pitch = n.max(4) + 2;
    let calls = first.elements.iter().filter(|cell| cell.value().is_some()).count();
    let room = (usize::from(width).saturating_sub(LEFT) / pitch).max(1);
    let levels = calls.saturating_sub(room)..calls;

    let mut heading = Line::raw(" ".repeat(LEFT));
    for level in levels.clone() {
        let style = if level + 1 == calls { theme.strong } else { theme.dim };
        heading.push_span(Span::styled(
            format!("{:>pitch$}", format!("{}={level}", first.index)),
            style,
        ));
    }
    let mut lines = vec![heading];
    for array in masks {
        let set = array.line().map_or(theme.good, |line| theme.line(line));
        let label = format!("{} {}", array.line().map_or(" ", mark), array.name);
        let mut line = Line::from(Span::styled(format!("{label:LEFT$}"), set));
        for level in levels.clone() {
            let Some(mask) = array.elements[level].value() else { continue };
            line.push_span(" ".repeat(pitch - n));
            for bit in (0..n).rev() {
                let has_queen = shown.moment.queens.contains(&order.square(level, bit));
                line.push_span(match mask >> bit & 1 {
                    0 => Span::styled("0", theme.dim),
                    _ if has_queen => Span::styled("1", theme.placed),
                    _ => Span::styled("1", set),
                });
            }
        }
        lines.push(line);
    }
    lines
}
