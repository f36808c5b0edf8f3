//! A single line of labelled counters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::app::watchable::CallTreeView;
use crate::classroom::View;
use crate::ui::context::UiContext;
use nqueens_engine::Counters;
use nqueens_text::{display_width, format_compact, format_with_commas};

/// A count is padded to at most this many cells, however much room there is.
const MAX_COUNT_WIDTH: usize = 14;

pub struct CountersBar {
    pub ui: UiContext,
    /// The counts, each with the catalog key of its label. An unknown count is `None`.
    pub counts: Vec<(&'static str, Option<u64>)>,
}

impl CountersBar {
    /// Creates a line with the three counters that are most relevant to a view.
    pub fn for_view(ui: UiContext, view: View, counts: Counters) -> CountersBar {
        let Counters { tests, placed, removed, solutions, .. } = counts;
        let [first, second] = match view {
            View::Tree => [("stats.nodes", placed + 1), ("counter.pruned", tests - placed)],
            View::Code | View::Calls | View::Flow => {
                [("counter.placed", placed), ("counter.backtracks", removed)]
            }
            View::Rules => [("counter.tests", tests), ("counter.rejected", tests - placed)],
            View::Main | View::Board => [("counter.tests", tests), ("counter.placed", placed)],
        };
        CountersBar {
            ui,
            counts: [first, second, ("counter.solutions", solutions)]
                .map(|(key, count)| (key, Some(count)))
                .into(),
        }
    }

    pub fn for_call_tree(ui: UiContext, view: CallTreeView) -> CountersBar {
        let path = view.current_node().map(|node| view.tree.path_to(node)).unwrap_or_default();
        let depth = path.into_iter().filter(|&node| view.node(node).call().is_some()).count();
        let counts = [
            ("counter.calls", view.tree.calls_until(view.instant)),
            ("counter.pruned", view.tree.pruned_until(view.instant)),
            ("counter.depth", depth),
        ];
        CountersBar { ui, counts: counts.map(|(key, count)| (key, Some(count as u64))).into() }
    }

    pub fn unpadded_line(&self) -> Line<'static> {
        self.line(format_with_commas, 0)
    }

    /// Formats the counters. Each count is padded to `digits` cells, so that a growing count does
    /// not shift the next counter.
    fn line(&self, format_count: fn(u64) -> String, digits: usize) -> Line<'static> {
        let mut line = Line::default();
        for &(key, count) in &self.counts {
            let gap = if line.spans.is_empty() { "" } else { " " };
            line.push_span(Span::styled(
                format!("{gap}{} ", self.ui.translate(key)),
                self.ui.theme.dim,
            ));
            line.push_span(Span::styled(
                format!("{:digits$}", count.map_or("?".to_owned(), format_count)),
                self.ui.theme.strong,
            ));
        }
        line
    }
}

impl Widget for CountersBar {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let labels: usize =
            self.counts.iter().map(|(key, _)| display_width(self.ui.translate(key)) + 2).sum();
        let digits = (usize::from(area.width).saturating_sub(labels) / self.counts.len())
            .min(MAX_COUNT_WIDTH);
        let candidates = [self.line(format_with_commas, digits), self.unpadded_line()];
        let fitting = candidates.into_iter().find(|line| line.width() <= area.width.into());
        fitting.unwrap_or_else(|| self.line(format_compact, 0)).render(area, buffer);
    }
}
