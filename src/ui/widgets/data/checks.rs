//! Lists the checks that the safety test has made for the current square: the directions on the
//! board that it has scanned, or the pairs of queens that it has compared.

use ratatui::layout::Size;
use ratatui::text::{Line, Span, Text};

use crate::ui::shown::ShownState;
use crate::ui::theme::board_line_symbol;
use nqueens_engine::describe::AttackCheck;

/// Lays out the checks in as many columns as fit. If there are too many checks, only the latest are
/// shown.
pub fn text(shown: &ShownState, size: Size) -> Text<'static> {
    let checks: Vec<_> =
        shown.snapshot.checks.iter().map(|check| format_safety_check(shown, check)).collect();
    let pitch = checks.iter().map(Line::width).max().unwrap_or(0) + 2;
    let column_count = ((usize::from(size.width) + 2) / pitch).max(1);
    let row_count = usize::from(size.height);
    let visible = &checks[checks.len().saturating_sub(column_count * row_count)..];
    let mut lines = vec![Line::default(); row_count.min(visible.len())];
    for (index, check) in visible.iter().enumerate() {
        let line = &mut lines[index % row_count];
        line.push_span(" ".repeat(index / row_count * pitch - line.width()));
        line.extend(check.spans.clone());
    }
    Text::from(lines)
}

fn format_safety_check(shown: &ShownState, check: &AttackCheck) -> Line<'static> {
    let theme = shown.ui.theme;
    let verdict =
        if check.hit { Span::styled("✗", theme.bad) } else { Span::styled("✓", theme.good) };
    let style = match check.line {
        Some(line) if check.hit => theme.active_flag_style(line),
        Some(line) => theme.board_line_style(line),
        None => theme.page,
    };
    let text = format!("{} {}", check.line.map_or(" ", board_line_symbol), check.text);
    Line::from(vec![verdict, Span::raw(" "), Span::styled(text, style)])
}
