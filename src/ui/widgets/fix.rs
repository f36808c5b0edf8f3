//! The popup that shows the fix for a student's program as a diff.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::popup;
use crate::app::watchable::WatchedProgram;
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use nqueens_text::{display_width, msg, to_printable};

const MIN_WIDTH: usize = 64;
/// A long changed line wraps onto at most this many rows. A context line is cut off after one row.
const MAX_ROWS_PER_CHANGED_LINE: usize = 3;

pub struct FixPopup<'a> {
    pub ui: UiContext,
    pub program: &'a WatchedProgram,
}

impl FixPopup<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let Some(fix) = self.program.fix() else { return };
        let rows = diff_rows(&fix.patch);
        let widest = rows.iter().map(|(_, text)| display_width(text)).fold(MIN_WIDTH, usize::max);
        let columns = widest.min(area.width.saturating_sub(4).into()) as u16;
        let mut lines: Vec<Line> = fix
            .changes
            .iter()
            .flat_map(|change| ui.wrap_message(&change.cause_with_line(), ui.theme.strong, columns))
            .collect();
        lines.push(Line::default());
        for (sign, text) in rows {
            let style = match sign {
                '-' => ui.theme.rejected,
                '+' => ui.theme.placed,
                _ => ui.theme.dim,
            };
            let characters: Vec<char> = text.chars().collect();
            let max_rows = if sign == ' ' { 1 } else { MAX_ROWS_PER_CHANGED_LINE };
            let parts = characters.chunks(usize::from(columns).max(1)).take(max_rows);
            let padded = |part: &[char]| String::from_iter(part) + &" ".repeat(columns.into());
            lines.extend(parts.map(|part| Line::styled(padded(part), style)));
        }
        lines.push(Line::default());
        let checked = msg!("fix.checked-edit", sizes = fix.checked_size_list());
        lines.extend(ui.wrap_message(&checked, ui.theme.page, columns));
        if let Some(explanation) = &self.program.explanation
            && let Some(divergence) = &explanation.divergence
            && let Some(found) = self.program.available_findings()
        {
            let text = divergence.text_with_line(found, None);
            lines.extend(ui.wrap_message(&text, ui.theme.page, columns));
        }
        if let Some(text) = &fix.warning {
            lines.extend(ui.wrap_message(
                &msg!("fix.warning", text = text.clone()),
                ui.theme.page,
                columns,
            ));
        }
        let size = Size::new(columns + 4, lines.len() as u16 + 2);
        let inner = popup::draw_empty_popup(
            ui,
            ui.translate("fix.title"),
            ui.translate("fix.unchanged"),
            size,
            area,
            frame,
        );
        Paragraph::new(lines).render(inner, &mut frame.buffer);
    }
}

/// One line of a unified diff.
struct DiffLine {
    sign: char,
    /// The line number in the original file, which is empty for an added line.
    number: String,
    text: String,
}

/// Returns the changed lines of a unified diff with one line of context around them. Each row has
/// its diff sign and its line number in the file.
fn diff_rows(patch: &str) -> Vec<(char, String)> {
    let mut all = Vec::new();
    let mut number = 0;
    for line in patch.lines().skip(2) {
        let sign = line.chars().next().unwrap_or(' ');
        let text = line.get(1..).unwrap_or_default().replace('\t', "    ");
        match sign {
            '@' => {
                number = text.split(['-', ',', ' ']).find_map(|word| word.parse().ok()).unwrap_or(0)
            }
            '+' => all.push(DiffLine { sign, number: String::new(), text }),
            '-' | ' ' => {
                all.push(DiffLine { sign, number: number.to_string(), text });
                number += 1;
            }
            _ => {}
        }
    }
    let is_near_change = |index: &usize| {
        let neighbours = &all[index.saturating_sub(1)..all.len().min(index + 2)];
        neighbours.iter().any(|line| line.sign != ' ')
    };
    let visible: Vec<_> = (0..all.len()).filter(is_near_change).map(|index| &all[index]).collect();
    let indents = visible
        .iter()
        .filter(|line| !line.text.trim().is_empty())
        .map(|line| line.text.len() - line.text.trim_start_matches(' ').len());
    let margin = indents.min().unwrap_or(0);
    let format_row = |DiffLine { sign, number, text }: &DiffLine| {
        let code = to_printable(text.get(margin..).unwrap_or_default().trim_end());
        (*sign, format!("{sign}{number:>3} {code}"))
    };
    visible.into_iter().map(format_row).collect()
}
