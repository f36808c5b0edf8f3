//! The student's call stack: each call with its numbers, and the line that it is at.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use crate::app::screens::ProgramScreen;
use crate::engine::describe::LineKind;
use crate::student::trace::{History, Invocation, Trace};
use crate::text::{fitted, msg, printable, width};
use crate::ui::context::Context;

pub fn lines(ui: Context, screen: &ProgramScreen, size: Size) -> Vec<Line<'static>> {
    let Some(trace) = screen.found().map(|found| &found.tracing.trace) else { return Vec::new() };
    let Some(record) = trace.records.get(screen.moment) else { return Vec::new() };
    let (mut lines, mut line, theme) = (Vec::new(), Some(record.line), ui.theme);
    for index in trace.stack(record.call).take(size.height.into()) {
        let (call, is_running) = (&trace.calls[index], index == record.call);
        let note = match record.kind {
            LineKind::Call if is_running => {
                Span::styled(format!("↓ {}", ui.word("pane.pushed")), theme.good)
            }
            LineKind::Return if is_running => {
                Span::styled(format!("↩ {}", ui.word("pane.returned")), theme.returned)
            }
            _ => Span::styled(ui.say(&msg!("pane.at-line", line = line.unwrap_or(0))), theme.dim),
        };
        let room = usize::from(size.width).saturating_sub(note.width() + 2);
        let name = fitted(&name(trace, index), room);
        let own = call.variables.iter().filter(|variable| !variable.is_argument);
        let numbers: String = own
            .filter_map(|variable| {
                Some(format!(" {}={}", variable.name, variable.at(screen.moment)?.int()?))
            })
            .collect();
        let numbers = if width(&name) + 4 < room {
            fitted(&printable(&numbers), room - width(&name))
        } else {
            String::new()
        };
        let gap = " ".repeat(room.saturating_sub(width(&name) + width(&numbers)) + 1);
        lines.push(Line::from(vec![
            Span::styled(
                format!("{}{name}", if is_running { "▸" } else { " " }),
                if is_running { theme.strong } else { theme.page },
            ),
            Span::styled(numbers, theme.warning),
            Span::raw(gap),
            note,
        ]));
        line = trace.calling_line(index);
    }
    lines.reverse();
    lines
}

/// `solve(board, 3)`: a number as it was given, and anything larger by its name.
pub fn name(trace: &Trace, call: usize) -> String {
    let Invocation { function, start, variables, .. } = &trace.calls[call];
    let text = |variable: &History| match variable.at(*start) {
        Some(value) if !value.is_collection() => value.to_string(),
        _ => variable.name.to_string(),
    };
    let arguments: Vec<String> =
        variables.iter().filter(|variable| variable.is_argument).map(text).collect();
    let is_named = !function.starts_with('<');
    printable(&if is_named {
        format!("{function}({})", arguments.join(", "))
    } else {
        function.to_string()
    })
}
