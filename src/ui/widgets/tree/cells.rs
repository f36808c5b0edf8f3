//! Draws the search tree in terminal cells, with one row of nodes for each depth and box-drawing
//! lines between the rows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::drawing::tree::{NodeProgress, NodeSymbol, TreeItem, TreeLayout};
use crate::ui::box_lines::{BoxLines, DOWN, UP};
use crate::ui::context::UiContext;
use nqueens_engine::FillOrder;
use nqueens_text::{display_width, format_compact};

/// In a tree that is stretched by this factor, a queen's number has room for a space on each side.
const MIN_STRETCH_FOR_PADDING: f32 = 1.5;

pub struct TreeCellPainter<'a> {
    pub ui: UiContext,
    pub layout: &'a TreeLayout,
    pub order: FillOrder,
    /// The style of the current step's node.
    pub current_style: Style,
    pub selected: Option<&'a TreeItem>,
}

/// Returns the row on which a depth is drawn, counted from the top of a pane that is `rows` high.
pub fn row_of_depth(layout: &TreeLayout, depth: usize, rows: u16) -> u16 {
    let depths = (layout.last_depth - layout.first_depth).max(1) as u16;
    let height = rows.saturating_sub(2).clamp(2 * depths, 4 * depths);
    (depth - layout.first_depth) as u16 * height / depths
}

impl TreeCellPainter<'_> {
    /// Returns a node's screen position, which can lie outside the pane.
    fn position_of(&self, item: &TreeItem, area: Rect) -> (i32, u16) {
        (
            i32::from(area.x) + item.x.floor() as i32,
            area.y + row_of_depth(self.layout, item.depth, area.height),
        )
    }

    fn draw_edges(&self, area: Rect, buffer: &mut Buffer) {
        let mut lines = BoxLines::default();
        for item in &self.layout.items {
            let Some(parent) = item.parent else { continue };
            let (from, top) = self.position_of(&self.layout.items[parent], area);
            let (to, bottom) = self.position_of(item, area);
            let corners = [(from, top + 1), (from, bottom - 1), (to, bottom - 1)];
            lines.connect(corners[0], UP, item.progress);
            lines.add_line(&corners, item.progress);
            lines.connect(corners[2], DOWN, item.progress);
        }
        for (at, symbol, progress) in lines.into_symbols() {
            write(&symbol.to_string(), self.style_for_progress(progress), at, area, buffer);
        }
    }

    fn style_for_progress(&self, progress: NodeProgress) -> Style {
        match progress {
            NodeProgress::NotReached => self.ui.theme.faint,
            NodeProgress::Done => self.ui.theme.keyword.not_bold(),
            NodeProgress::OnPath | NodeProgress::Current => self.ui.theme.strong,
        }
    }

    fn node_label(&self, item: &TreeItem) -> (String, Style) {
        let theme = self.ui.theme;
        let is_unreached = item.progress == NodeProgress::NotReached;
        let (text, style) = match item.symbol {
            NodeSymbol::Queen if item.depth == 0 => return ("●".to_owned(), theme.strong),
            NodeSymbol::Collapsed { .. } if is_unreached => ("△".to_owned(), theme.faint),
            NodeSymbol::Queen if is_unreached => ("○".to_owned(), theme.faint),
            NodeSymbol::Untried | NodeSymbol::Pruned(0) => ("·".to_owned(), theme.faint),
            NodeSymbol::Queen => {
                let number = self.order.level_and_choice(item.squares[0]).1 + self.ui.prefs.base;
                let has_room = self.layout.stretch >= MIN_STRETCH_FOR_PADDING;
                let text = if has_room { format!(" {number} ") } else { number.to_string() };
                (text, if theme.has_colour { theme.current } else { theme.strong })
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
            NodeProgress::Current => (text, self.current_style),
            NodeProgress::OnPath => (text, theme.label),
            NodeProgress::Done | NodeProgress::NotReached => (text, style),
        }
    }

    /// Draws the shape of each collapsed subtree that has free space below it. Each depth gets its
    /// node count and a bar whose width is proportional to that count.
    fn draw_collapsed_subtree_bars(&self, area: Rect, buffer: &mut Buffer) {
        let mut collapsed = Vec::new();
        for item in &self.layout.items {
            if let NodeSymbol::Collapsed { profile, .. } = &item.symbol {
                collapsed.push((item, profile));
            }
        }
        let Some(&max_nodes) = collapsed.iter().flat_map(|(_, profile)| *profile).max() else {
            return;
        };
        let gaps = collapsed.windows(2).map(|pair| pair[1].0.x - pair[0].0.x);
        let max_width = gaps.fold(f32::from(area.width), f32::min) - 1.0;
        for (item, profile) in collapsed {
            let x = self.position_of(item, area).0;
            let style = self.style_for_progress(item.progress);
            for (depth, &nodes) in (item.depth + 1..=self.layout.last_depth + 1).zip(profile) {
                let half_width =
                    ((max_width - 1.0) * nodes as f32 / max_nodes as f32 / 2.0).round() as usize;
                let bar = if half_width == 0 {
                    "│".to_owned()
                } else {
                    "░".repeat(2 * half_width + 1)
                };
                let [above, count_row] =
                    [depth - 1, depth].map(|depth| row_of_depth(self.layout, depth, area.height));
                // The bar of the last depth may be omitted to keep its count inside the pane.
                let count_row = count_row.min(area.height - 1).max(above + 1);
                for row in above + 1..count_row {
                    write(&bar, style, (x - half_width as i32, area.y + row), area, buffer);
                }
                let count = nodes.to_string();
                write(
                    &count,
                    style,
                    (x - count.len() as i32 / 2, area.y + count_row),
                    area,
                    buffer,
                );
            }
        }
    }
}

impl Widget for TreeCellPainter<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.draw_edges(area, buffer);
        self.draw_collapsed_subtree_bars(area, buffer);
        let mut draw_label = |item: &TreeItem, text: &str, style: Style| {
            let (_, y) = self.position_of(item, area);
            let left = (item.x - display_width(text) as f32 / 2.0 + 0.5).floor() as i32;
            write(text, style, (i32::from(area.x) + left, y), area, buffer);
        };
        for item in &self.layout.items {
            let (text, style) = self.node_label(item);
            draw_label(item, &text, style);
        }
        if let Some(item) = self.selected {
            draw_label(
                item,
                &format!("[{}]", self.node_label(item).0.trim()),
                self.ui.theme.cursor,
            );
        }
    }
}

/// Writes text at a position, unless the position is outside `area`.
fn write(text: &str, style: Style, (x, y): (i32, u16), area: Rect, buffer: &mut Buffer) {
    if let Ok(x) = u16::try_from(x)
        && area.contains(Position::new(x, y))
    {
        Span::styled(text, style).render(Rect::new(x, y, area.right() - x, 1), buffer);
    }
}
