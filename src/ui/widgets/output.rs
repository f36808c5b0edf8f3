//! What a student's program has printed so far besides its steps, and where its first mistake is.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget};

use crate::app::screens::ReplayScreen;
use crate::text::{msg, printable};
use crate::ui::context::Context;

pub struct OutputPane<'a> {
    pub ui: Context,
    pub screen: &'a ReplayScreen,
}

impl Widget for OutputPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, replay, step) = (self.ui, &self.screen.replay, self.screen.watch.run().steps());
        let title = replay
            .line(step)
            .map_or(msg!("pane.output"), |line| msg!("pane.output-at", line = line));
        let verdict = match replay.mistake_line() {
            Some(line) => Line::styled(ui.say(&msg!("pane.mistake-at", line = line)), ui.theme.bad),
            None if replay.doubt.is_some() => {
                Line::styled(ui.word("pane.no-verdict"), ui.theme.warning)
            }
            None => Line::styled(ui.word("pane.no-mistake"), ui.theme.good),
        };
        let newest = replay.output(step).rev().take(area.height.saturating_sub(2).into());
        let mut lines: Vec<_> = newest.map(|line| Line::raw(printable(line))).collect();
        if lines.is_empty() {
            lines.push(Line::styled(ui.word("pane.no-output"), ui.theme.dim));
        }
        lines.push(verdict);
        lines.reverse();
        Paragraph::new(Text::from(lines)).block(ui.pane(&ui.say(&title))).render(area, buffer);
    }
}
