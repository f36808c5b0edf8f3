//! The edit that mends a student's program.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::popup;
use crate::app::watchable::Program;
use crate::ui::context::Context;
use crate::ui::frame::Frame;
use nqueens_text::{Message, display_width, error_at_line, msg, to_printable};

const LEAST_WIDTH: usize = 64;

pub struct EditPopup<'a> {
    pub ui: Context,
    pub program: &'a Program,
}

impl EditPopup<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let (ui, Some(fix)) = (self.ui, self.program.fix()) else { return };
        let rows = rows(&fix.patch);
        let widest = rows.iter().map(|(_, text)| display_width(text)).fold(LEAST_WIDTH, usize::max);
        let columns = widest.min(area.width.saturating_sub(4).into()) as u16;
        let sentence =
            |what: Message, style| ui.wrapped(&msg!("check.sentence", what = what), style, columns);
        let mut lines: Vec<Line> = fix
            .changes
            .iter()
            .flat_map(|it| sentence(it.text("fix.line"), ui.theme.strong))
            .collect();
        lines.push(Line::default());
        for (sign, text) in rows {
            let style = match sign {
                '-' => ui.theme.rejected,
                '+' => ui.theme.placed,
                _ => ui.theme.dim,
            };
            let letters: Vec<char> = text.chars().collect();
            let parts =
                letters.chunks(usize::from(columns).max(1)).take(if sign == ' ' { 1 } else { 3 });
            let padded = |part: &[char]| String::from_iter(part) + &" ".repeat(columns.into());
            lines.extend(parts.map(|part| Line::styled(padded(part), style)));
        }
        lines.push(Line::default());
        lines.extend(ui.wrapped(&fix.describe_checked_sizes(), ui.theme.page, columns));
        let parting = self.program.explanation.as_ref().and_then(|it| it.divergence.as_ref());
        if let Some((parting, found)) = parting.zip(self.program.found()) {
            lines.extend(sentence(
                error_at_line(parting.line, parting.text(found, None)),
                ui.theme.page,
            ));
        }
        if let Some(text) = &fix.warning {
            lines.extend(ui.wrapped(
                &msg!("fix.warning", text = text.clone()),
                ui.theme.page,
                columns,
            ));
        }
        let size = Size::new(columns + 4, lines.len() as u16 + 2);
        let inner =
            popup::open(ui, ui.word("fix.title"), ui.word("fix.unchanged"), size, area, frame);
        Paragraph::new(lines).render(inner, &mut frame.buffer);
    }
}

/// The changed lines of a unified diff and their neighbours, each with its sign and its number in the file.
fn rows(patch: &str) -> Vec<(char, String)> {
    let (mut all, mut number) = (Vec::new(), 0);
    for line in patch.lines().skip(2) {
        let (sign, text) = (line.chars().next().unwrap_or(' '), line.get(1..).unwrap_or_default());
        match sign {
            '@' => number = text.split(['-', ',', ' ']).find_map(|it| it.parse().ok()).unwrap_or(0),
            '+' => all.push((sign, String::new(), text.replace('\t', "    "))),
            '-' | ' ' => {
                all.push((sign, number.to_string(), text.replace('\t', "    ")));
                number += 1;
            }
            _ => {}
        }
    }
    let is_near = |at: &usize| {
        all[at.saturating_sub(1)..all.len().min(at + 2)].iter().any(|row| row.0 != ' ')
    };
    let near: Vec<_> = (0..all.len()).filter(is_near).map(|at| &all[at]).collect();
    let indents = near
        .iter()
        .filter(|row| !row.2.trim().is_empty())
        .map(|row| row.2.len() - row.2.trim_start_matches(' ').len());
    let margin = indents.min().unwrap_or(0);
    let row = |(sign, number, text): &(char, String, String)| {
        (
            *sign,
            format!(
                "{sign}{number:>3} {}",
                to_printable(text.get(margin..).unwrap_or_default().trim_end())
            ),
        )
    };
    near.into_iter().map(row).collect()
}
