//! The pane that shows the latest output lines of a student's program, up to the current step.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::{Paragraph, Widget};

use crate::ui::shown::ShownState;
use nqueens_text::to_printable;

pub struct OutputPane<'a>(pub &'a ShownState<'a>);

impl Widget for OutputPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.0.ui;
        let output = self.0.viewpoint.map(|at| at.subject.printed_output(at)).unwrap_or_default();
        let lines: Vec<&str> = output.trim_end().lines().collect();
        let first = lines.len().saturating_sub(usize::from(area.height).saturating_sub(1));
        let text = Text::from_iter(lines[first..].iter().map(|line| to_printable(line)));
        Paragraph::new(text)
            .block(ui.pane_block(ui.translate("pane.printed")))
            .render(area, buffer);
    }
}
