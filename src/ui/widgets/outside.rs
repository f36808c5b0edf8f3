//! A part of the listing that lies outside the search, and so is never seen running.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget};

use super::code::coloured;
use crate::text::fold_code;
use crate::ui::shown::Shown;

pub struct Outside<'a> {
    pub shown: &'a Shown<'a>,
    pub is_printing: bool,
}

impl Widget for Outside<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, listing) = (self.shown.ui, &self.shown.listing);
        let [setup, printing] = listing.setup_and_printing(ui.prefs.base);
        let mut rows = Vec::new();
        for line in if self.is_printing { printing } else { setup } {
            // Half the indentation leaves more room for the code.
            let margin = " ".repeat((line.len() - line.trim_start().len()) / 2);
            for part in fold_code(&format!("{margin}{}", line.trim_start()), area.width.into()) {
                rows.push(Line::from(coloured(&part, ui.theme.page, ui.theme.keyword)));
            }
        }
        let block =
            ui.pane(ui.word("pane.code")).title(ui.aside(listing.code.title(), ui.theme.dim));
        Paragraph::new(Text::from(rows)).block(block).render(area, buffer);
    }
}
