//! The student's variables under their own names, with what has just changed picked out.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::app::screens::ProgramScreen;
use crate::engine::Event;
use crate::engine::describe::{Value, cell_text};
use crate::student::trace::{History, Trace};
use crate::text::{printable, width};
use crate::ui::context::Context;

/// A variable now, and as it was at the step or the line before.
struct Entry<'a> {
    name: String,
    value: &'a Value,
    old: Option<&'a Value>,
    holds_queens: bool,
}

pub fn lines(ui: Context, screen: &ProgramScreen, size: Size) -> Vec<Line<'static>> {
    let Some(trace) = screen.found().map(|found| &found.tracing.trace) else { return Vec::new() };
    let (mut collections, numbers): (Vec<Entry>, Vec<Entry>) =
        entries(screen, trace).into_iter().partition(|entry| entry.value.is_collection());
    collections.sort_by_key(|entry| !entry.holds_queens);
    let mut lines = packed(ui, &numbers, size.width.into());
    let names = collections.iter().map(|entry| width(&entry.name)).max().unwrap_or(0).min(12);
    let mut spare = usize::from(size.height).saturating_sub(lines.len() + collections.len());
    for entry in &collections {
        let label = |name: &str| {
            let style = if entry.holds_queens { ui.theme.warning } else { ui.theme.dim };
            Span::styled(
                format!(" {name}{} ", " ".repeat(names.saturating_sub(width(name)))),
                style,
            )
        };
        let mut rows = rows(entry);
        if rows.len() > spare + 1 {
            rows = vec![(entry.value.clone(), entry.old.cloned())];
        }
        spare -= rows.len() - 1;
        for (index, (row, old)) in rows.iter().enumerate() {
            let mut line = Line::from(label(if index == 0 { &entry.name } else { "" }));
            add_cells(ui, &mut line, row, old.as_ref(), size.width.into());
            lines.push(line);
        }
    }
    lines
}

/// Those of the running call, of the nearest call of the search, and the globals.
fn entries<'a>(screen: &ProgramScreen, trace: &'a Trace) -> Vec<Entry<'a>> {
    let Some(record) = trace.records.get(screen.moment) else { return Vec::new() };
    let (exploration, step) = (screen.exploration(), screen.run.steps() as usize);
    let is_step = !screen.is_by_lines() && !screen.is_at_mistake();
    // The step of a queen who comes off is at the line that undoes her, which has yet to run.
    let seen = |step: usize| {
        let index = step.checked_sub(1)?;
        Some(
            exploration?.instants[index]
                + usize::from(matches!(screen.events()[index], Event::Unplace(_))),
        )
    };
    let now = seen(step).filter(|_| is_step).unwrap_or(screen.moment);
    let before = seen(step.saturating_sub(1)).filter(|_| is_step).unwrap_or(now.saturating_sub(1));
    let searching = exploration.map(|exploration| &trace.calls[exploration.nodes[0].call].function);
    let search =
        trace.stack(record.call).find(|&call| Some(&trace.calls[call].function) == searching);
    let own = [record.call].into_iter().chain(search).flat_map(|call| &trace.calls[call].variables);
    let mut entries: Vec<Entry> = Vec::new();
    for variable in own.chain(&trace.globals) {
        let name = printable(&variable.name);
        if let Some(value) = variable.at(now)
            && entries.iter().all(|entry| entry.name != name)
        {
            let holds_queens =
                exploration.is_some_and(|exploration| exploration.holder.name == variable.name);
            entries.push(Entry { name, value, old: earlier(variable, before, now), holds_queens });
        }
    }
    entries
}

/// A call's variables have no past before the call, and are not news for that.
fn earlier(variable: &History, before: usize, now: usize) -> Option<&Value> {
    variable.at(before).or_else(|| variable.at(variable.changes(before..now + 1).next()?))
}

/// `name=value`, as many on a line as fit.
fn packed(ui: Context, entries: &[Entry], room: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        let style = if entry.old == Some(entry.value) { ui.theme.strong } else { ui.theme.current };
        let name_style = if entry.holds_queens { ui.theme.warning } else { ui.theme.dim };
        let spans = [
            Span::styled(format!(" {}=", entry.name), name_style),
            Span::styled(printable(&entry.value.to_string()), style),
        ];
        match lines.last_mut() {
            Some(line) if line.width() + spans[0].width() + spans[1].width() <= room => {
                line.extend(spans)
            }
            _ => lines.push(Line::from_iter(spans)),
        }
    }
    lines
}

/// A grid's rows, or else the value alone, each with what it was.
fn rows(entry: &Entry) -> Vec<(Value, Option<Value>)> {
    match entry.value {
        Value::List(rows) if rows.len() > 1 && rows.iter().all(|row| row.indices().len() > 2) => {
            (0..)
                .zip(rows)
                .map(|(index, row)| (row.clone(), entry.old.and_then(|old| old.at(index))))
                .collect()
        }
        value => vec![(value.clone(), entry.old.cloned())],
    }
}

fn add_cells(
    ui: Context,
    line: &mut Line<'static>,
    value: &Value,
    old: Option<&Value>,
    room: usize,
) {
    let Value::List(cells) = value else {
        let style = if old == Some(value) { ui.theme.strong } else { ui.theme.current };
        return line.push_span(Span::styled(printable(&value.to_string()), style));
    };
    if cells.is_empty() {
        line.push_span(Span::styled("[]", ui.theme.dim));
    }
    for (index, cell) in (0..).zip(cells) {
        let text = printable(&cell_text(cell));
        if line.width() + width(&text) + 1 > room {
            return line.push_span(Span::styled("…", ui.theme.dim));
        }
        let has_changed = old.and_then(|old| old.at(index)).as_ref() != Some(cell);
        let style = if has_changed {
            ui.theme.current
        } else if *cell == Value::Bool(false) {
            ui.theme.dim
        } else {
            ui.theme.strong
        };
        line.extend([Span::styled(text, style), Span::raw(" ")]);
    }
}
