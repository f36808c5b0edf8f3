//! Draws a two-dimensional array, scrolled to the square of the current step.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::cells;
use crate::ui::scroll::visible_range;
use crate::ui::shown::ShownState;
use nqueens_engine::describe::{AccessKind, ArraySnapshot};
use nqueens_text::{names, to_printable};

/// The width of the column that shows each row's index.
const LABEL_WIDTH: usize = 4;

pub fn lines(shown: &ShownState, array: &ArraySnapshot, size: Size) -> Vec<Line<'static>> {
    let theme = shown.ui.theme;
    let n = shown.search.n;
    let row_length = array.row_length(n).unwrap_or(n);
    // Prefer the selected or written element to the step's square, because a student's grid may
    // have its rows and columns swapped.
    let accessed = shown
        .cursor
        .element()
        .into_iter()
        .chain(shown.snapshot.accessed_elements(AccessKind::Write));
    let accessed = accessed
        .filter(|cell| cell.array == array.name)
        .map(|cell| (cell.index / row_length, cell.index % row_length))
        .next();
    let focused = shown.snapshot.focus.map(|square| shown.search.order.level_and_choice(square));
    let (level, choice) = accessed.or(focused).unwrap_or((0, 0));
    let width = usize::from(size.width).saturating_sub(LABEL_WIDTH);
    let digits = cells::value_width(array);
    let pitch = if digits > 1 || 2 * row_length <= width { digits + 1 } else { 1 };
    let columns = visible_range(row_length, width / pitch, choice);

    let mut ruler = Line::raw(" ".repeat(LABEL_WIDTH));
    ruler.extend(columns.clone().map(|x| Span::styled(format!("{:>pitch$}", x % 10), theme.dim)));
    let mut lines = vec![
        Line::styled(to_printable(&names::format_array_with_index_formula(array, n)), theme.strong),
        ruler,
    ];
    for y in visible_range(
        array.elements.len() / row_length,
        usize::from(size.height).saturating_sub(lines.len()),
        level,
    ) {
        let style = if y == level { theme.strong } else { theme.dim };
        let mut line =
            Line::from(Span::styled(format!("{:>LABEL_WIDTH$}", format!("[{y}]")), style));
        for x in columns.clone() {
            let appearance = cells::element_appearance(shown, array, y * row_length + x);
            line.push_span(Span::styled(format!("{:>pitch$}", appearance.value), appearance.style));
        }
        lines.push(line);
    }
    lines
}
