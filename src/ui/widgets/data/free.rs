//! Shows the squares that are still free in each empty row or column, and the squares that the
//! current step has eliminated.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::ui::scroll::visible_range;
use crate::ui::shown::ShownState;
use nqueens_engine::describe::ArraySnapshot;
use nqueens_text::msg;

/// The name column is wide enough for `free[31] {`.
const NAME_WIDTH: usize = 10;
/// This many columns hold the closing brace and the number of squares that are left.
const COUNT_WIDTH: usize = 12;

/// Returns one line for each row or column, such as `free[3] { 0 · 2 · }  2 left`.
pub fn lines(shown: &ShownState, array: &ArraySnapshot, size: Size) -> Vec<Line<'static>> {
    let ui = shown.ui;
    let snapshot = &shown.snapshot;
    let n = shown.search.n;
    let count_and_level = |level: usize| Some((array.elements[level].value()?.count_ones(), level));
    let most_constrained = (0..n).filter_map(count_and_level).min().map_or(n, |(_, level)| level);
    let pitch = (usize::from(size.width).saturating_sub(NAME_WIDTH + COUNT_WIDTH) / n).clamp(1, 3);
    let has_numbers = pitch > (n - 1).to_string().len();

    let line = |level: usize| {
        let name = format!("{:1$}", format!("{}[{level}]", array.name), NAME_WIDTH - 1);
        // A row or column that already has a queen keeps its line, so that the lines below do not
        // move.
        let Some(mask) = array.elements[level].value() else {
            return Line::styled(format!("{name}♛"), ui.theme.dim);
        };
        let mut line = Line::from(vec![Span::styled(name, ui.theme.accent), Span::raw("{")]);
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
        line.push_span(" } ");
        let count_style = if mask == 0 {
            ui.theme.rejected
        } else if level == most_constrained {
            ui.theme.current
        } else {
            ui.theme.dim
        };
        let count = ui.format_message(&msg!("pane.left", count = u64::from(mask.count_ones())));
        let count = Span::styled(format!(" {count} "), count_style);
        if line.width() + count.width() <= size.width.into() {
            line.push_span(count);
        }
        line
    };
    visible_range(n, size.height.into(), most_constrained.min(n - 1)).map(line).collect()
}
