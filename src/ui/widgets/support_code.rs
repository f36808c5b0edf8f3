//! The pane that shows the code that sets up the search, or the code that prints a solution.
//! Neither is part of the search itself, so this pane never highlights a running line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::code::highlight_keywords;
use crate::ui::shown::ShownState;
use nqueens_text::wrap_code;

const MIN_COLUMN_WIDTH: u16 = 36;

pub struct SupportCodePane<'a> {
    pub shown: &'a ShownState<'a>,
    pub shows_printing_code: bool,
}

impl Widget for SupportCodePane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.shown.ui;
        let listing = &self.shown.listing;
        let [setup, printing] = listing.setup_and_printing_lines(ui.prefs.base);
        let block = ui
            .pane_block(ui.translate("pane.code"))
            .title(ui.border_note(listing.code.title(), ui.theme.dim));
        let inner = block.inner(area);
        block.render(area, buffer);
        let lines = if self.shows_printing_code { printing } else { setup };
        // Code that does not fit in one column continues in a second column.
        let has_two_columns =
            lines.len() > inner.height.into() && inner.width >= 2 * MIN_COLUMN_WIDTH;
        let width = if has_two_columns { inner.width / 2 } else { inner.width };
        let mut rows = Vec::new();
        for line in lines {
            // Halving the indentation leaves more room for the code.
            let margin = " ".repeat((line.len() - line.trim_start().len()) / 2);
            for part in wrap_code(&format!("{margin}{}", line.trim_start()), width.into()) {
                rows.push(Line::from(highlight_keywords(&part, ui.theme.page, ui.theme.keyword)));
            }
        }
        let second_column = rows.split_off(rows.len().min(inner.height.into()));
        Text::from(rows).render(Rect { width, ..inner }, buffer);
        Text::from(second_column)
            .render(Rect { x: inner.x + width, width: inner.width - width, ..inner }, buffer);
    }
}
