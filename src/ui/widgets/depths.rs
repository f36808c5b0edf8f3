//! A bar chart of the number of nodes reached so far at each depth.

use ratatui::buffer::Buffer;
use ratatui::layout::{Direction, Rect};
use ratatui::widgets::{Bar, BarChart, Widget};

use crate::ui::context::UiContext;
use nqueens_engine::Run;
use nqueens_text::format_with_commas;

pub struct DepthChart<'a> {
    pub ui: UiContext,
    pub run: &'a Run,
}

impl Widget for DepthChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some(profile) = self.run.tree().map(|tree| tree.nodes_per_depth()) else { return };
        let theme = self.ui.theme;
        let block = self.ui.pane_block(self.ui.translate("pane.depths"));
        let inner = block.inner(area);
        let chart = if usize::from(inner.height) >= profile.len() {
            let digits = profile
                .iter()
                .map(|&nodes| format_with_commas(nodes).len())
                .max()
                .unwrap_or(0)
                .max(3);
            let bar = |(depth, &nodes): (usize, &u64)| {
                Bar::with_label(format!("{depth:>2} {:>digits$}", format_with_commas(nodes)), nodes)
                    .text_value("")
            };
            BarChart::new(profile.iter().enumerate().map(bar).collect::<Vec<_>>())
                .direction(Direction::Horizontal)
                .bar_gap(0)
        } else {
            // If there is not enough width for one bar per depth, neighbouring depths share a bar.
            let depths_per_bar = profile.len().div_ceil(usize::from(inner.width).max(1));
            let pitch = (inner.width / profile.len().div_ceil(depths_per_bar) as u16).clamp(1, 6);
            let bar = |(slot, depths): (usize, &[u64])| {
                let label = if pitch > 2 || profile.len() <= 10 {
                    (slot * depths_per_bar).to_string()
                } else {
                    String::new()
                };
                Bar::with_label(label, depths.iter().sum()).text_value("")
            };
            BarChart::new(profile.chunks(depths_per_bar).enumerate().map(bar).collect::<Vec<_>>())
                .bar_width((pitch - 1).max(1))
                .bar_gap(if pitch > 1 { 1 } else { 0 })
        };
        chart.block(block).bar_style(theme.accent).render(area, buffer);
    }
}
