//! Shows the scalar variables of a student's program, with as many on each line as fit.

use ratatui::text::{Line, Span, Text};

use crate::ui::shown::ShownState;
use nqueens_text::{to_printable, truncate_to_width};

pub fn format_variables(shown: &ShownState, width: usize) -> Text<'static> {
    let theme = shown.ui.theme;
    let snapshot = &shown.snapshot;
    let mut lines: Vec<Line> = Vec::new();
    for (name, value) in &snapshot.state.variables {
        let style = if snapshot.changed.contains(name) { theme.current } else { theme.strong };
        let name = Span::styled(format!("  {}=", to_printable(name)), theme.dim);
        let value = shown.listing.format_literal(value, shown.search.n);
        let value =
            Span::styled(truncate_to_width(&value, width.saturating_sub(name.width())), style);
        match lines.last_mut() {
            Some(line) if line.width() + name.width() + value.width() <= width => {
                line.extend([name, value])
            }
            _ => lines.push(Line::from(vec![name, value])),
        }
    }
    lines.into()
}
