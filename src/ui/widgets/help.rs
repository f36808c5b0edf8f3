//! The keys that are live now, in groups, and what each mark on the board means.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};

use super::popup;
use crate::app::keys::{self, Scope};
use crate::engine::BoardLine;
use crate::text::{msg, width};
use crate::ui::context::Context;
use crate::ui::frame::Frame;
use crate::ui::theme::{mark, on};

const COLUMN_WIDTH: u16 = 38;
const KEYS_WIDTH: usize = 11;

pub struct Help<'a> {
    pub ui: Context,
    pub scopes: &'a [Scope],
    /// How often the page has been turned.
    pub turns: usize,
}

impl Help<'_> {
    fn key_groups(&self) -> Vec<Vec<Line<'static>>> {
        let (ui, mut groups) = (self.ui, Vec::new());
        for (heading, meanings) in keys::groups(self.scopes, ui.prefs.lang) {
            let mut lines = vec![Line::styled(heading, ui.theme.strong)];
            for (keys, meaning) in meanings {
                let keys = keys.join(" ");
                let padding = " ".repeat(KEYS_WIDTH.saturating_sub(width(&keys)));
                lines.push(Line::from(vec![
                    Span::styled(format!("{padding}{keys} "), ui.theme.accent),
                    Span::raw(meaning),
                ]));
            }
            groups.push(lines);
        }
        groups
    }

    fn mark_groups(&self) -> [Vec<Line<'static>>; 2] {
        let (ui, theme, palette) = (self.ui, self.ui.theme, self.ui.palette);
        let on = |ink, ground| if theme.has_colour { on(ink, ground).bold() } else { theme.strong };
        let (dark, [open, attacked]) =
            (palette.attacked[0], if theme.has_colour { [" ", " "] } else { ["▒", "·"] });
        let board = [
            (open, on(palette.ink, palette.open[0]), "mark.open"),
            (attacked, on(palette.queen, dark), "mark.attacked"),
            ("♛", on(palette.queen, dark), "mark.queen"),
            ("♛", theme.placed, "mark.placed"),
            ("×", theme.rejected, "mark.refused"),
            ("♕", theme.removed, "mark.leaving"),
            ("×", on(palette.queen, palette.used_up[0]), "mark.used-up"),
            ("×", on(palette.tried, dark), "mark.tried"),
            ("○", on(palette.tried, dark), "mark.searched"),
            ("◀", on(palette.leaving, palette.used_up[0]), "mark.arrow"),
            ("?", theme.asked, "mark.asked"),
            ("*", on(palette.history, palette.blocked), "mark.blocked"),
            ("♕", on(palette.ink, palette.open[0]), "mark.fixed"),
        ];
        let line = |line, key| (mark(line), theme.culprit(line), key);
        let others = [
            line(BoardLine::Row, "mark.row"),
            line(BoardLine::Column, "mark.column"),
            line(BoardLine::Rising, "mark.rising"),
            line(BoardLine::Falling, "mark.falling"),
            ("!", theme.bad, "mark.disagrees"),
            ("▶", theme.current, "mark.running"),
            ("↩", theme.returned, "mark.returned"),
            ("2", theme.label, "mark.path"),
            ("▲", theme.keyword, "mark.folded"),
            ("◆", theme.good, "mark.solution"),
        ];
        [("pane.marks", &board[..]), ("pane.other-marks", &others[..])].map(|(heading, marks)| {
            let row = |&(sign, style, key): &(&str, _, &str)| {
                Line::from(vec![
                    Span::styled(format!(" {sign} "), style),
                    Span::raw(format!(" {}", ui.word(key))),
                ])
            };
            [Line::styled(ui.word(heading), theme.strong)]
                .into_iter()
                .chain(marks.iter().map(row))
                .collect()
        })
    }
}

/// A group is not split between columns, unless it is longer than one.
fn columns(groups: Vec<Vec<Line<'static>>>, height: usize) -> Vec<Vec<Line<'static>>> {
    let mut columns: Vec<Vec<Line>> = Vec::new();
    for group in groups.iter().flat_map(|group| group.chunks(height)) {
        match columns.last_mut() {
            Some(column) if column.len() + group.len() <= height => column.extend_from_slice(group),
            _ => columns.push(group.to_vec()),
        }
    }
    columns
}

impl Help<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let (ui, height) = (self.ui, usize::from(area.height.saturating_sub(2)).clamp(1, 26));
        let across = usize::from(area.width.saturating_sub(4) / COLUMN_WIDTH).max(1);
        let mut all = columns(self.key_groups(), height);
        all.extend(columns(self.mark_groups().into(), height));
        let pages: Vec<_> = all.chunks(across).collect();
        let number = self.turns % pages.len();
        let footnote = match pages.len() {
            1 => String::new(),
            count => ui.say(&msg!("pane.help-page", page = number + 1, pages = count)),
        };
        let rows = all.iter().map(Vec::len).max().unwrap_or(0) as u16;
        let size = Size::new(4 + COLUMN_WIDTH * across.min(all.len()) as u16, rows + 2);
        let inner = popup::open(ui, ui.word("pane.help"), &footnote, size, area, frame);
        let places =
            Layout::horizontal(vec![Constraint::Length(COLUMN_WIDTH); pages[number].len()])
                .split(inner);
        for (column, &place) in pages[number].iter().zip(places.iter()) {
            List::new(column.clone()).render(place, &mut frame.buffer);
        }
    }
}
