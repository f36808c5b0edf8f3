//! The student's source, scrolled to the line that is running.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::app::screens::ProgramScreen;
use crate::engine::describe::LineKind;
use crate::text::{fitted, fold_code, indent, printable, width};
use crate::ui::context::Context;
use crate::ui::scroll::window_over;
use crate::ui::widgets::code::coloured;

pub fn lines(ui: Context, screen: &ProgramScreen, size: Size) -> Vec<Line<'static>> {
    let (theme, found) = (ui.theme, screen.found());
    let record = found.and_then(|found| found.tracing.trace.records.get(screen.moment));
    let mistake = found.and_then(|found| Some(found.mistake.as_ref()?.line));
    let running = record.map(|record| record.line);
    let focus = mistake.filter(|_| screen.is_at_mistake()).or(running).unwrap_or(1);
    let source: Vec<&str> = screen.source.text.lines().collect();
    let digits = source.len().to_string().len();
    let room = usize::from(size.width).saturating_sub(digits + 2);
    // Indentation gives way before code does.
    let code = &screen.source.code;
    let is_tight = source.iter().zip(code).any(|(line, code)| indent(line) + width(code) > room);
    // What follows the running line stays in view too.
    let ahead = usize::from(size.height) / 4;
    let wanted = focus.saturating_sub(1)..focus + ahead;
    let shown = window_over(source.len(), size.height.into(), wanted);
    let row = |index: usize| {
        let (number, text) = (index + 1, source[index]);
        let margin = " ".repeat(if is_tight { indent(text).div_ceil(2) } else { indent(text) });
        let code = fitted(&printable(text.trim()), room.saturating_sub(margin.len()));
        // The line that is being looked at is never cut short.
        let whole = |sign: &str, style| -> Vec<Line> {
            let parts = fold_code(&format!("{margin}{}", printable(text.trim())), room);
            let row = |(index, part): (usize, &String)| {
                let gutter = if index == 0 {
                    format!("{sign}{number:>digits$}")
                } else {
                    " ".repeat(digits + 1)
                };
                let gap = " ".repeat(room.saturating_sub(width(part)));
                Line::styled(format!("{gutter} {part}{gap}"), style)
            };
            parts.iter().enumerate().map(row).collect()
        };
        if Some(number) == mistake && screen.is_at_mistake() {
            return whole("✗", theme.rejected);
        } else if Some(number) == running {
            let is_return = record.is_some_and(|record| record.kind == LineKind::Return);
            return whole(if is_return { "↩" } else { "▶" }, theme.current);
        }
        let sign = if Some(number) == mistake { "✗" } else { " " };
        let mut line = Line::from(vec![
            Span::styled(sign, theme.bad),
            Span::styled(format!("{number:>digits$} {margin}"), theme.dim),
        ]);
        let comment =
            screen.source.language.and_then(|language| code.find(language.comment_sign()));
        let (code, comment) = code.split_at(comment.unwrap_or(code.len()));
        line.extend(coloured(code, theme.page, theme.keyword));
        line.push_span(Span::styled(comment.to_owned(), theme.dim));
        vec![line]
    };
    let (mut rows, mut in_focus) = (Vec::new(), 0..0);
    for index in shown {
        let first = rows.len();
        rows.extend(row(index));
        if index + 1 == focus {
            in_focus = first..rows.len();
        }
    }
    let kept = window_over(rows.len(), size.height.into(), in_focus);
    rows.drain(kept).collect()
}
