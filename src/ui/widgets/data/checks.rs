//! The rays that a test has walked, or the pairs that it has compared.

use ratatui::layout::Size;
use ratatui::text::{Line, Span, Text};

use crate::ui::shown::Shown;
use crate::ui::theme::mark;
use nqueens_engine::describe::Check;

/// In columns where they fit. If there are too many, the last ones are kept.
pub fn text(shown: &Shown, room: Size) -> Text<'static> {
    let checks: Vec<_> = shown.moment.checks.iter().map(|check| line(shown, check)).collect();
    let pitch = checks.iter().map(Line::width).max().unwrap_or(0) + 2;
    let (across, down) = (((usize::from(room.width) + 2) / pitch).max(1), usize::from(room.height));
    let kept = &checks[checks.len().saturating_sub(across * down)..];
    let mut lines = vec![Line::default(); down.min(kept.len())];
    for (index, check) in kept.iter().enumerate() {
        let line = &mut lines[index % down];
        line.push_span(" ".repeat(index / down * pitch - line.width()));
        line.extend(check.spans.clone());
    }
    Text::from(lines)
}

fn line(shown: &Shown, check: &Check) -> Line<'static> {
    let theme = shown.ui.theme;
    let verdict =
        if check.hit { Span::styled("✗", theme.bad) } else { Span::styled("✓", theme.good) };
    let style = match check.line {
        Some(line) if check.hit => theme.culprit(line),
        Some(line) => theme.line(line),
        None => theme.page,
    };
    let text = format!("{} {}", check.line.map_or(" ", mark), check.text);
    Line::from(vec![verdict, Span::raw(" "), Span::styled(text, style)])
}
