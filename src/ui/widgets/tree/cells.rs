//! A tree in character cells: a row for each depth, and box lines between them.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::drawing::tree::{NodeProgress, NodeSymbol, TreeItem, TreeLayout};
use crate::ui::context::Context;
use nqueens_engine::Order;
use nqueens_text::{display_width, format_compact};

const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;
/// By the sum of their arms.
const BRANCHES: [char; 16] =
    [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

pub struct TreeCells<'a> {
    pub ui: Context,
    pub layout: &'a TreeLayout,
    pub order: Order,
    /// The style of the step, which its node takes.
    pub step: Style,
    pub pointed: Option<&'a TreeItem>,
}

/// The row of a depth, from the top of a pane that has so many `rows`.
pub fn row_of(layout: &TreeLayout, depth: usize, rows: u16) -> u16 {
    let pitch = (rows.saturating_sub(1) / (layout.last_depth - layout.first_depth).max(1) as u16)
        .clamp(2, 4);
    (depth - layout.first_depth) as u16 * pitch
}

impl TreeCells<'_> {
    /// It can lie outside the pane.
    fn place(&self, item: &TreeItem, area: Rect) -> (i32, u16) {
        (i32::from(area.x) + item.x as i32, area.y + row_of(self.layout, item.depth, area.height))
    }

    fn branches(&self, area: Rect, buffer: &mut Buffer) {
        // For each cell, its arms, and the furthest that the search has come with any of them.
        let mut cells: BTreeMap<(i32, u16), (usize, NodeProgress)> = BTreeMap::new();
        for item in &self.layout.items {
            let Some(parent) = item.parent else { continue };
            let (from, top) = self.place(&self.layout.items[parent], area);
            let (to, bottom) = self.place(item, area);
            let mut add = |x, y, arms| {
                let cell = cells.entry((x, y)).or_default();
                *cell = (cell.0 | arms, cell.1.max(item.progress));
            };
            (top + 1..bottom - 1).for_each(|y| add(from, y, UP | DOWN));
            add(from, bottom - 1, UP);
            add(to, bottom - 1, DOWN);
            for x in from.min(to)..from.max(to) {
                add(x, bottom - 1, RIGHT);
                add(x + 1, bottom - 1, LEFT);
            }
        }
        for (at, (arms, progress)) in cells {
            write(&BRANCHES[arms].to_string(), self.style(progress), at, area, buffer);
        }
    }

    fn style(&self, progress: NodeProgress) -> Style {
        match progress {
            NodeProgress::NotReached => self.ui.theme.faint,
            NodeProgress::Done => self.ui.theme.keyword.not_bold(),
            NodeProgress::OnPath | NodeProgress::Current => self.ui.theme.strong,
        }
    }

    fn label(&self, item: &TreeItem) -> (String, Style) {
        let (theme, is_ahead) = (self.ui.theme, item.progress == NodeProgress::NotReached);
        let (text, style) = match item.symbol {
            NodeSymbol::Queen if item.depth == 0 => return ("●".to_owned(), theme.strong),
            NodeSymbol::Collapsed { .. } if is_ahead => ("△".to_owned(), theme.faint),
            NodeSymbol::Queen if is_ahead => ("○".to_owned(), theme.faint),
            NodeSymbol::Untried | NodeSymbol::Pruned(0) => ("·".to_owned(), theme.faint),
            NodeSymbol::Queen => {
                let number = self.order.locate(item.squares[0]).1 + self.ui.prefs.base;
                (number.to_string(), if theme.has_colour { theme.current } else { theme.strong })
            }
            NodeSymbol::Solution => ("◆".to_owned(), theme.good),
            NodeSymbol::Pruned(count @ ..=2) => ("×".repeat(count), theme.bad.not_bold()),
            NodeSymbol::Pruned(count) => (format!("×{count}"), theme.bad.not_bold()),
            NodeSymbol::Collapsed { size, has_solution, .. } => {
                let size = size.map(format_compact).unwrap_or_default();
                (format!("▲{size}"), if has_solution { theme.good } else { theme.keyword })
            }
        };
        match item.progress {
            NodeProgress::Current => (text, self.step),
            NodeProgress::OnPath => (text, theme.label),
            NodeProgress::Done | NodeProgress::NotReached => (text, style),
        }
    }

    /// Under each folded subtree that has the room to itself, a bar for each depth, as wide as the
    /// subtree is there, with the count of those nodes.
    fn silhouettes(&self, area: Rect, buffer: &mut Buffer) {
        let mut folded = Vec::new();
        for item in &self.layout.items {
            if let NodeSymbol::Collapsed { profile, .. } = &item.symbol {
                folded.push((item, profile));
            }
        }
        let Some(&most) = folded.iter().flat_map(|(_, profile)| *profile).max() else { return };
        let gaps = folded.windows(2).map(|pair| pair[1].0.x - pair[0].0.x);
        let room = gaps.fold(f32::from(area.width), f32::min) - 1.0;
        for (item, profile) in folded {
            let (x, style) = (self.place(item, area).0, self.style(item.progress));
            for (depth, &nodes) in (item.depth + 1..=self.layout.last_depth + 1).zip(profile) {
                let reach = ((room - 1.0) * nodes as f32 / most as f32 / 2.0).round() as usize;
                let bar = if reach == 0 { "│".to_owned() } else { "░".repeat(2 * reach + 1) };
                let [above, own] =
                    [depth - 1, depth].map(|it| row_of(self.layout, it, area.height));
                // The last depth can do without its bar.
                let own = own.min(area.height - 1).max(above + 1);
                for row in above + 1..own {
                    write(&bar, style, (x - reach as i32, area.y + row), area, buffer);
                }
                let count = nodes.to_string();
                write(&count, style, (x - count.len() as i32 / 2, area.y + own), area, buffer);
            }
        }
    }
}

impl Widget for TreeCells<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.branches(area, buffer);
        self.silhouettes(area, buffer);
        let labels = self.layout.items.iter().map(|item| (item, self.label(item)));
        let pointer = self.pointed.map(|item| (item, (" ? ".to_owned(), self.ui.theme.asked)));
        for (item, (text, style)) in labels.chain(pointer) {
            let (x, y) = self.place(item, area);
            write(&text, style, (x - (display_width(&text) as i32 - 1) / 2, y), area, buffer);
        }
    }
}

/// Nothing is written that starts outside the area.
fn write(text: &str, style: Style, (x, y): (i32, u16), area: Rect, buffer: &mut Buffer) {
    if let Ok(x) = u16::try_from(x)
        && area.contains(Position::new(x, y))
    {
        Span::styled(text, style).render(Rect::new(x, y, area.right() - x, 1), buffer);
    }
}
