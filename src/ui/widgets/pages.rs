//! A lesson's pages, each by its first words.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::popup;
use crate::classroom::lesson::Lesson;
use crate::ui::context::Context;
use crate::ui::frame::Frame;
use crate::ui::scroll::window;
use nqueens_text::truncate_to_width;

pub struct Pages<'a> {
    pub ui: Context,
    pub lesson: &'a Lesson,
    pub selected: usize,
}

impl Pages<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let (ui, pages) = (self.ui, &self.lesson.pages);
        let inner = popup::open(
            ui,
            ui.word("pane.pages"),
            "",
            Size::new(74, pages.len() as u16 + 2),
            area,
            frame,
        );
        let row = |index: usize| {
            let page = &pages[index];
            let texts = [&page.text].into_iter().chain(page.exhibit().map(|it| &it.text));
            let texts: Vec<_> =
                texts.map(|it| page.worded(it, ui.prefs.lang, ui.prefs.code)).collect();
            let text = texts.join(" ").trim().replace('\n', " ");
            let (sign, style) = if index == self.selected {
                ("▶", ui.theme.current)
            } else {
                (" ", ui.theme.page)
            };
            Line::styled(
                truncate_to_width(&format!("{sign}{:3}  {text}", index + 1), inner.width.into()),
                style,
            )
        };
        Text::from_iter(window(pages.len(), inner.height.into(), self.selected).map(row))
            .render(inner, &mut frame.buffer);
    }
}
