//! A part of the listing that lies outside the search, and so is never seen running.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::code::coloured;
use crate::ui::shown::Shown;
use nqueens_text::wrap_code;

const LEAST_COLUMN: u16 = 36;

pub struct Outside<'a> {
    pub shown: &'a Shown<'a>,
    pub is_printing: bool,
}

impl Widget for Outside<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, listing) = (self.shown.ui, &self.shown.listing);
        let [setup, printing] = listing.setup_and_printing_lines(ui.prefs.base);
        let block =
            ui.pane(ui.word("pane.code")).title(ui.aside(listing.code.title(), ui.theme.dim));
        let inner = block.inner(area);
        block.render(area, buffer);
        let lines = if self.is_printing { printing } else { setup };
        // What one column does not hold goes on in a second.
        let has_two = lines.len() > inner.height.into() && inner.width >= 2 * LEAST_COLUMN;
        let width = if has_two { inner.width / 2 } else { inner.width };
        let mut rows = Vec::new();
        for line in lines {
            // Half the indentation leaves more room for the code.
            let margin = " ".repeat((line.len() - line.trim_start().len()) / 2);
            for part in wrap_code(&format!("{margin}{}", line.trim_start()), width.into()) {
                rows.push(Line::from(coloured(&part, ui.theme.page, ui.theme.keyword)));
            }
        }
        let second = rows.split_off(rows.len().min(inner.height.into()));
        Text::from(rows).render(Rect { width, ..inner }, buffer);
        Text::from(second)
            .render(Rect { x: inner.x + width, width: inner.width - width, ..inner }, buffer);
    }
}
