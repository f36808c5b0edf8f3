//! The call stack: each waiting call with its variables, the line that it waits at, and the squares
//! that it has tried.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::ui::scroll::window;
use crate::ui::shown::Shown;
use crate::ui::theme::glyph;
use nqueens_engine::Event;
use nqueens_engine::describe::{Call, LevelProgress, LineKind, Variable};
use nqueens_text::{msg, to_printable};

pub struct Calls<'a>(pub &'a Shown<'a>);

/// A call, and what is said of it at the right.
struct StackRow<'a> {
    call: &'a Call,
    level: Option<LevelProgress>,
    style: Style,
    note: Span<'static>,
    is_running: bool,
}

impl<'a> Calls<'a> {
    fn entries(&self) -> Vec<StackRow<'a>> {
        let (shown, ui, moment) = (self.0, self.0.ui, &self.0.moment);
        let mut entries = Vec::new();
        for (depth, call) in (1..).zip(&moment.state.calls) {
            let is_running = depth == moment.state.calls.len();
            let mut newest =
                moment.lines.iter().rev().take(if shown.is_by_lines() { 1 } else { usize::MAX });
            let note = if newest.any(|line| line.kind == LineKind::Call && line.depth == depth) {
                Span::styled(format!("↓ {}", ui.word("pane.pushed")), ui.theme.good)
            } else {
                Span::styled(
                    ui.say(&msg!("pane.at-line", line = shown.listing.number(call.line))),
                    ui.theme.dim,
                )
            };
            let level =
                moment.state.levels.iter().copied().find(|level| Some(level.index) == call.level);
            let style = if is_running { ui.theme.strong } else { ui.theme.page };
            entries.push(StackRow { call, level, style, note, is_running });
        }
        let is_returning = moment.lines.last().is_some_and(|line| line.kind == LineKind::Return);
        let returned = match (shown.is_by_lines(), is_returning) {
            (true, true) => moment.returned.as_ref(),
            (true, false) => None,
            (false, _) => moment.returned_search_call.as_ref(),
        };
        if let Some(call) = returned {
            let note = Span::styled(format!("↩ {}", ui.word("pane.returned")), ui.theme.returned);
            let level = call.level.and(moment.exhausted_level);
            entries.push(StackRow {
                call,
                level,
                style: ui.theme.returned,
                note,
                is_running: false,
            });
        }
        entries
    }

    /// The name and the first variable, then the squares if there are two `rows`. The note and the
    /// other variables go where there is room; the running call's get rows of their own.
    fn lines(&self, entry: &StackRow, width: usize, rows: usize) -> Vec<Line<'static>> {
        let (shown, theme, n) = (self.0, self.0.ui.theme, self.0.search.n);
        let name = shown.listing.format_call(entry.call);
        let sign = if entry.is_running { "▸" } else { " " };
        let mut heading = Line::from(Span::styled(format!("{sign}{name}"), entry.style));
        let text = |(name, value): &Variable| {
            format!(" {}={}", to_printable(name), shown.listing.format_literal(value, n))
        };
        let mut variables = entry.call.locals.iter().map(text).peekable();
        if let Some(first) = variables.next_if(|text| heading.width() + text.len() <= width) {
            heading.push_span(Span::styled(first, theme.warning));
        }
        let room = width.saturating_sub(entry.note.width() + 1);
        while let Some(variable) = variables.next_if(|text| heading.width() + text.len() <= room) {
            heading.push_span(Span::styled(variable, theme.dim));
        }
        let mut lines = vec![heading];
        if let Some(level) = entry.level
            && rows > 1
        {
            lines.push(self.squares(level, width.saturating_sub(2)));
        }
        match lines.iter_mut().find(|line| line.width() <= room) {
            Some(line) => {
                line.extend([Span::raw(" ".repeat(room + 1 - line.width())), entry.note.clone()])
            }
            None if rows > 1 && entry.note.style != theme.dim => {
                lines.push(Line::from(entry.note.clone()).right_aligned())
            }
            None => {}
        }
        if entry.is_running {
            lines.extend(variables.map(|variable| Line::styled(format!(" {variable}"), theme.dim)));
        }
        lines
    }

    /// A sign for each square of a level, as on the board.
    fn squares(&self, level: LevelProgress, width: usize) -> Line<'static> {
        let (theme, search, moment) = (self.0.ui.theme, self.0.search, &self.0.moment);
        let gap = if 2 * search.n <= width { " " } else { "" };
        let newest = level.tried.checked_ilog2().unwrap_or(0) as usize;
        let mut line = Line::raw("  ");
        for choice in window(search.n, width, newest) {
            let square = search.order.square(level.index, choice);
            let (sign, style) = match moment.event {
                _ if moment.queens.contains(&square) => (glyph(search.piece()), theme.warning),
                Some(Event::Reject(refused, _)) if refused == square => ("×", theme.rejected),
                Some(Event::Unplace(left)) if left == square => ("○", theme.removed),
                None if moment.focus == Some(square) => ("?", theme.current),
                _ if level.searched >> choice & 1 == 1 => ("○", theme.returned),
                _ if level.tried >> choice & 1 == 1 => ("×", theme.bad),
                _ => ("·", theme.dim),
            };
            line.extend([Span::styled(sign, style), Span::raw(gap)]);
        }
        line
    }
}

impl Widget for Calls<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.0.ui;
        let mut block = ui.pane(ui.word("pane.calls"));
        let inner = block.inner(area);
        let (width, height) = (usize::from(inner.width), usize::from(inner.height));
        // The form depends on N and not on the step, so that no call moves when another is made.
        let rows = if height >= 2 * self.0.search.n.min(6) { 2 } else { 1 };
        let (entries, mut calls, mut used) = (self.entries(), Vec::new(), 0);
        for entry in entries.iter().rev() {
            let lines = self.lines(entry, width, rows);
            used += lines.len();
            if used > height && !calls.is_empty() {
                break;
            }
            calls.insert(0, lines);
        }
        let hidden = entries.len() - calls.len();
        if hidden > 0 {
            block = block.title(ui.aside(
                &format!("↑ {}", ui.say(&msg!("pane.earlier-calls", count = hidden))),
                ui.theme.dim,
            ));
        }
        if calls.is_empty() {
            calls.push(ui.wrapped(&msg!("pane.no-calls"), ui.theme.dim, inner.width));
        }
        block.render(area, buffer);
        Text::from(calls.concat()).render(inner, buffer);
    }
}
