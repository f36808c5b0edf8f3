//! Shows the squares that are still free in each empty row or column, and the squares that the
//! current step has eliminated.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::ui::scroll::visible_range;
use crate::ui::shown::ShownState;
use nqueens_engine::describe::ArraySnapshot;

/// The label column is wide enough for `free[31]`, a count and a gap.
const LABEL_WIDTH: usize = 13;

pub fn lines(shown: &ShownState, array: &ArraySnapshot, size: Size) -> Vec<Line<'static>> {
    let ui = shown.ui;
    let snapshot = &shown.snapshot;
    let n = shown.search.n;
    let count_and_level = |level: usize| Some((array.elements[level].value()?.count_ones(), level));
    let most_constrained = (0..n).filter_map(count_and_level).min().map_or(n, |(_, level)| level);
    let pitch = (usize::from(size.width).saturating_sub(LABEL_WIDTH) / n).clamp(1, 3);
    let has_numbers = pitch > (n - 1).to_string().len();

    let line = |level: usize| {
        let name = format!("{:8}", format!("{}[{level}]", array.name));
        // A row or column that already has a queen keeps its line, so that the lines below do not
        // move.
        let Some(mask) = array.elements[level].value() else {
            return Line::styled(format!("{name}  ♛"), ui.theme.dim);
        };
        let count_style = if mask == 0 {
            ui.theme.rejected
        } else if level == most_constrained {
            ui.theme.current
        } else {
            ui.theme.strong
        };
        let mut line = Line::from(vec![
            Span::styled(name, ui.theme.accent),
            Span::styled(format!("{:>3} ", mask.count_ones()), count_style),
            Span::raw(" "),
        ]);
        for choice in 0..n {
            let (text, style) = if mask >> choice & 1 == 1 {
                (if has_numbers { choice.to_string() } else { "●".to_owned() }, ui.theme.strong)
            } else if snapshot.eliminated.contains(&shown.search.order.square(level, choice)) {
                ("×".to_owned(), ui.theme.bad)
            } else {
                ("·".to_owned(), ui.theme.dim)
            };
            line.push_span(Span::styled(format!("{text:>pitch$}"), style));
        }
        line
    };
    visible_range(n, size.height.into(), most_constrained.min(n - 1)).map(line).collect()
}
