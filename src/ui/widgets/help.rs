//! The keys that are live now, in groups, and what each mark on the board means.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};

use super::popup;
use crate::app::keys::{self, Scope};
use crate::engine::BoardLine;
use crate::text::{msg, width};
use crate::ui::context::Context;
use crate::ui::theme::{BLACK, WHITE, mark};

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
        let (ui, theme, palette) = (self.ui, self.ui.theme, &self.ui.theme.board);
        let (dark, filling) = (palette.attacked[0], if theme.has_colour { " " } else { "▒" });
        let board = [
            (filling, theme.on_board(BLACK, palette.open[0]), "mark.open"),
            (" ", theme.on_board(WHITE, dark), "mark.attacked"),
            ("♛", theme.on_board(palette.queen, dark), "mark.queen"),
            ("♛", theme.placed, "mark.placed"),
            ("×", theme.rejected, "mark.refused"),
            ("×", theme.on_board(palette.cross, dark), "mark.tried"),
            ("○", theme.on_board(palette.leaving, dark), "mark.searched"),
            ("×", theme.on_board(palette.used_up_cross, palette.used_up[0]), "mark.used-up"),
            ("◀", theme.on_board(WHITE, palette.used_up[0]), "mark.arrow"),
            ("♕", theme.removed, "mark.leaving"),
            ("?", theme.asked, "mark.asked"),
            ("*", theme.on_board(palette.cross, BLACK), "mark.blocked"),
            ("♕", theme.on_board(BLACK, palette.open[0]), "mark.fixed"),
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
            ("2", theme.path.reversed(), "mark.path"),
            ("▲", theme.accent, "mark.folded"),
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

impl Widget for Help<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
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
        let inner = popup::open(ui, ui.word("pane.help"), &footnote, size, area, buffer);
        let places =
            Layout::horizontal(vec![Constraint::Length(COLUMN_WIDTH); pages[number].len()])
                .split(inner);
        for (column, &place) in pages[number].iter().zip(places.iter()) {
            List::new(column.clone()).render(place, buffer);
        }
    }
}
