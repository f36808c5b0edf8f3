//! A student's variables that are no arrays, as many on a line as fit.

use ratatui::text::{Line, Span, Text};

use crate::ui::shown::Shown;
use nqueens_text::{to_printable, truncate_to_width};

pub fn text(shown: &Shown, room: usize) -> Text<'static> {
    let (theme, moment) = (shown.ui.theme, &shown.moment);
    let mut lines: Vec<Line> = Vec::new();
    for (name, value) in &moment.state.variables {
        let style = if moment.changed.contains(name) { theme.current } else { theme.strong };
        let name = Span::styled(format!("  {}=", to_printable(name)), theme.dim);
        let value = shown.listing.format_literal(value, shown.search.n);
        let value =
            Span::styled(truncate_to_width(&value, room.saturating_sub(name.width())), style);
        match lines.last_mut() {
            Some(line) if line.width() + name.width() + value.width() <= room => {
                line.extend([name, value])
            }
            _ => lines.push(Line::from(vec![name, value])),
        }
    }
    lines.into()
}
