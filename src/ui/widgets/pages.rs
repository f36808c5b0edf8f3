//! The popup that lists the pages of the class, or of a lesson that stands alone.

use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::popup::ListPopup;
use crate::app::screens::LessonScreen;
use crate::classroom::lesson::{Page, built_in_headings};
use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use nqueens_text::{display_width, truncate_to_width};

const POPUP_WIDTH: u16 = 74;
/// The width of the column that names the lessons of the class.
const LESSON_WIDTH: usize = 30;

pub struct LessonPagesPopup<'a> {
    pub ui: UiContext,
    pub lesson: &'a LessonScreen,
    pub selected: usize,
}

impl LessonPagesPopup<'_> {
    pub fn list(lesson: &LessonScreen, selected: usize) -> ListPopup {
        ListPopup { width: POPUP_WIDTH, count: lesson.listed_page_count(), selected }
    }

    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let list = LessonPagesPopup::list(self.lesson, self.selected);
        let (inner, visible) = list.draw_frame(ui, ui.translate("pane.pages"), area, frame);
        let has_lesson_column = usize::from(inner.width) >= 2 * LESSON_WIDTH;
        let row = |index: usize| {
            let mut text = String::new();
            if has_lesson_column {
                text += &self.lesson_column(index, visible.start);
            }
            let (marker, style) = if index == self.selected {
                ("▶", ui.theme.current)
            } else {
                (" ", ui.theme.page)
            };
            text += &format!("{marker}{:3}  {}", index + 1, self.page_title(index));
            Line::styled(truncate_to_width(&text.replace('\n', " "), inner.width.into()), style)
        };
        Text::from_iter(visible.clone().map(row)).render(inner, &mut frame.buffer);
    }

    /// Returns the start of a row of the class. It names the lesson on the lesson's first visible
    /// page.
    fn lesson_column(&self, index: usize, first_visible: usize) -> String {
        let class = &self.lesson.class;
        let Some(page) = class.get(index) else { return String::new() };
        let mut name = String::new();
        if index == first_visible || class[index - 1].lesson != page.lesson {
            let title = built_in_headings()[page.lesson].title.get(self.ui.prefs.lang);
            name = format!("{}. {title}", page.lesson + 1);
        }
        let padding = LESSON_WIDTH.saturating_sub(display_width(&name));
        name + &" ".repeat(padding)
    }

    pub fn page_title(&self, index: usize) -> String {
        let lang = self.ui.prefs.lang;
        if let Some(page) = self.lesson.class.get(index) {
            return page.title.get(lang).to_owned();
        }
        let page = &self.lesson.lesson.pages[index];
        match &page.title {
            Some(title) => title.get(lang).to_owned(),
            None => self.opening_words(page),
        }
    }

    fn opening_words(&self, page: &Page) -> String {
        let prefs = self.ui.prefs;
        let mut words = page.expand_code_names(&page.text, prefs.lang, prefs.code);
        if let Some(exhibit) = page.code_or_table() {
            words += " ";
            words += &page.expand_code_names(&exhibit.text, prefs.lang, prefs.code);
        }
        words.trim().to_owned()
    }
}
