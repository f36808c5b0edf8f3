//! One side of a comparison: an algorithm's board, its counters and the progress of its search.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use super::board::{Board, BoardScale};
use super::caption::CaptionPane;
use super::counters::CountersBar;
use crate::app::{Race, SearchProgress};
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use crate::ui::shown::ShownState;
use nqueens_text::{msg, names};

/// Four rows fit the longest caption in half of an 80-column window.
const CAPTION_ROWS: u16 = 4;

/// In a pane at least this wide, the longest caption needs one row fewer.
const WIDE_PANE_WIDTH: u16 = 56;

pub struct ComparisonPane<'a> {
    pub ui: UiContext,
    pub race: &'a Race,
    /// The index of the side, which is 0 for the left and 1 for the right.
    pub index: usize,
}

impl ComparisonPane<'_> {
    fn render_progress(&self, area: Rect, buffer: &mut Buffer) {
        let ui = self.ui;
        let run = self.race.runs()[self.index];
        if run.is_finished() {
            let text = ui.format_message(&msg!("status.done-in", tests = run.counters().tests));
            return Line::styled(text, ui.theme.placed).centered().render(area, buffer);
        }
        let (key, fraction) = match self.race.progress(self.index) {
            SearchProgress::Exact(fraction) => ("status.done", fraction),
            SearchProgress::Estimated(fraction) => ("status.roughly-done", fraction),
            SearchProgress::Unknown => {
                return Line::styled(ui.translate("status.unknown"), ui.theme.dim)
                    .render(area, buffer);
            }
        };
        let percent =
            format!("{:.*}", if fraction < 0.1 { 2 } else { 1 }, (fraction * 100.0).min(99.9));
        LineGauge::default()
            .label(Span::styled(ui.format_message(&msg!(key, percent = percent)), ui.theme.strong))
            .ratio(fraction.clamp(0.0, 1.0))
            .filled_symbol("━")
            .filled_style(ui.theme.accent)
            .unfilled_style(ui.theme.faint)
            .render(area, buffer);
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let run = self.race.runs()[self.index];
        let shown = ShownState::from_run(ui, run);
        let n = run.search().n;
        let area = area.inner(Margin::new(1, 0));
        let rows = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ];
        let [title, mut board, counters, progress] = Layout::vertical(rows).areas(area);

        let Some(sentence) = CaptionPane::for_step(&shown) else { return };
        let name = run.search().algorithm.name();
        let description =
            format!("{name} · {}", ui.format_message(&names::describe_search(run.search())));
        let mut block = ui.pane_block(&description);
        let caption_rows =
            if area.width >= WIDE_PANE_WIDTH { CAPTION_ROWS - 1 } else { CAPTION_ROWS };
        if BoardScale::largest_fitting(ui, n, board.as_size()).size_with_labels(n).height
            + caption_rows
            <= board.height
        {
            let below;
            [board, below] =
                Layout::vertical([Constraint::Fill(1), Constraint::Length(caption_rows)])
                    .areas(board);
            sentence.render(below, &mut frame.buffer);
        } else {
            if Line::raw(&description).width() + 4 + sentence.badge_span().width()
                > area.width.into()
            {
                block = ui.pane_block(name);
            }
            block = block.title(Line::from(sentence.badge_span()).right_aligned());
        }
        block.render(title, &mut frame.buffer);
        Board { ui, scene: &shown.scene }.draw(board, frame);

        let counts = vec![
            ("counter.placed", Some(run.counters().placed)),
            ("counter.solutions", Some(run.counters().solutions)),
            ("counter.reads", run.reads()),
        ];
        CountersBar { ui, counts }.render(counters, &mut frame.buffer);
        self.render_progress(progress, &mut frame.buffer);
    }
}
