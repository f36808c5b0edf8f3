//! A 2-D array, scrolled to the square that the step is about.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::cells;
use crate::engine::describe::Array;
use crate::text::names;
use crate::ui::scroll::window;
use crate::ui::shown::Shown;

/// Holds the index of a row.
const LEFT: usize = 4;

pub fn lines(shown: &Shown, array: &Array, room: Size) -> Vec<Line<'static>> {
    let (theme, n) = (shown.ui.theme, shown.search.n);
    let (level, choice) =
        shown.moment.focus.map_or((0, 0), |square| shown.search.order.locate(square));
    let width = usize::from(room.width).saturating_sub(LEFT);
    let pitch = if 2 * n <= width { 2 } else { 1 };
    let columns = window(n, width / pitch, choice);

    let mut ruler = Line::raw(" ".repeat(LEFT));
    ruler.extend(columns.clone().map(|x| Span::styled(format!("{:>pitch$}", x % 10), theme.dim)));
    let mut lines = vec![Line::styled(names::indexed(array, n), theme.strong), ruler];
    for y in window(n, usize::from(room.height).saturating_sub(lines.len()), level) {
        let style = if y == level { theme.strong } else { theme.dim };
        let mut line = Line::from(Span::styled(format!("{:>LEFT$}", format!("[{y}]")), style));
        for x in columns.clone() {
            let look = cells::look(shown, array, y * n + x);
            line.push_span(Span::styled(format!("{:>pitch$}", look.value), look.style));
        }
        lines.push(line);
    }
    lines
}
