//! The squares that each empty level has left, and those that the step has struck out.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::ui::scroll::window;
use crate::ui::shown::Shown;
use nqueens_engine::describe::Array;

/// Holds `free[31]`, a count and a gap.
const LEFT: usize = 13;

pub fn lines(shown: &Shown, array: &Array, room: Size) -> Vec<Line<'static>> {
    let (ui, moment, n) = (shown.ui, &shown.moment, shown.search.n);
    let left = |level: usize| Some((array.elements[level].value()?.count_ones(), level));
    let fewest = (0..n).filter_map(left).min().map_or(n, |(_, level)| level);
    let pitch = (usize::from(room.width).saturating_sub(LEFT) / n).clamp(1, 3);
    let has_numbers = pitch > (n - 1).to_string().len();

    let line = |level: usize| {
        let name = format!("{:8}", format!("{}[{level}]", array.name));
        // A level that has its queen keeps its row, so that nothing moves.
        let Some(mask) = array.elements[level].value() else {
            return Line::styled(format!("{name}  ♛"), ui.theme.dim);
        };
        let count = if mask == 0 {
            ui.theme.rejected
        } else if level == fewest {
            ui.theme.current
        } else {
            ui.theme.strong
        };
        let mut line = Line::from(vec![
            Span::styled(name, ui.theme.accent),
            Span::styled(format!("{:>3} ", mask.count_ones()), count),
            Span::raw(" "),
        ]);
        for choice in 0..n {
            let (text, style) = if mask >> choice & 1 == 1 {
                (if has_numbers { choice.to_string() } else { "●".to_owned() }, ui.theme.strong)
            } else if moment.eliminated.contains(&shown.search.order.square(level, choice)) {
                ("×".to_owned(), ui.theme.bad)
            } else {
                ("·".to_owned(), ui.theme.dim)
            };
            line.push_span(Span::styled(format!("{text:>pitch$}"), style));
        }
        line
    };
    window(n, room.height.into(), fewest.min(n - 1)).map(line).collect()
}
