//! The popup that lists a lesson's pages by their first words.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::popup;
use crate::classroom::lesson::Lesson;
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use crate::ui::scroll::visible_range;
use nqueens_text::truncate_to_width;

const POPUP_WIDTH: u16 = 74;

pub struct LessonPagesPopup<'a> {
    pub ui: UiContext,
    pub lesson: &'a Lesson,
    pub selected: usize,
}

impl LessonPagesPopup<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let pages = &self.lesson.pages;
        let inner = popup::draw_empty_popup(
            ui,
            ui.translate("pane.pages"),
            "",
            Size::new(POPUP_WIDTH, pages.len() as u16 + 2),
            area,
            frame,
        );
        let row = |index: usize| {
            let page = &pages[index];
            let texts =
                [&page.text].into_iter().chain(page.code_or_table().map(|exhibit| &exhibit.text));
            let texts: Vec<_> = texts
                .map(|text| page.expand_code_names(text, ui.prefs.lang, ui.prefs.code))
                .collect();
            let text = texts.join(" ").trim().replace('\n', " ");
            let (marker, style) = if index == self.selected {
                ("▶", ui.theme.current)
            } else {
                (" ", ui.theme.page)
            };
            Line::styled(
                truncate_to_width(&format!("{marker}{:3}  {text}", index + 1), inner.width.into()),
                style,
            )
        };
        Text::from_iter(visible_range(pages.len(), inner.height.into(), self.selected).map(row))
            .render(inner, &mut frame.buffer);
    }
}
