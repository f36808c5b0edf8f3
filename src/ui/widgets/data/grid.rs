//! A 2-D array, scrolled to the square that the step is about.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::cells;
use crate::ui::scroll::window;
use crate::ui::shown::Shown;
use nqueens_engine::describe::{AccessKind, Array};
use nqueens_text::{names, to_printable};

/// Holds the index of a row.
const LEFT: usize = 4;

pub fn lines(shown: &Shown, array: &Array, room: Size) -> Vec<Line<'static>> {
    let (theme, n) = (shown.ui.theme, shown.search.n);
    let length = array.columns(n).unwrap_or(n);
    // A student's grid may have its rows and columns either way round.
    let used =
        shown.cursor.cell().into_iter().chain(shown.moment.accessed_elements(AccessKind::Write));
    let used = used
        .filter(|cell| cell.array == array.name)
        .map(|cell| (cell.index / length, cell.index % length))
        .next();
    let of_step = shown.moment.focus.map(|square| shown.search.order.locate(square));
    let (level, choice) = used.or(of_step).unwrap_or((0, 0));
    let (width, digits) = (usize::from(room.width).saturating_sub(LEFT), cells::digits(array));
    let pitch = if digits > 1 || 2 * length <= width { digits + 1 } else { 1 };
    let columns = window(length, width / pitch, choice);

    let mut ruler = Line::raw(" ".repeat(LEFT));
    ruler.extend(columns.clone().map(|x| Span::styled(format!("{:>pitch$}", x % 10), theme.dim)));
    let mut lines =
        vec![Line::styled(to_printable(&names::array_with_index(array, n)), theme.strong), ruler];
    for y in window(
        array.elements.len() / length,
        usize::from(room.height).saturating_sub(lines.len()),
        level,
    ) {
        let style = if y == level { theme.strong } else { theme.dim };
        let mut line = Line::from(Span::styled(format!("{:>LEFT$}", format!("[{y}]")), style));
        for x in columns.clone() {
            let look = cells::look(shown, array, y * length + x);
            line.push_span(Span::styled(format!("{:>pitch$}", look.value), look.style));
        }
        lines.push(line);
    }
    lines
}
