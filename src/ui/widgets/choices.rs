//! The options of a lesson page's multiple-choice question, followed by the explanation once it is
//! answered.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::app::screens::LessonScreen;
use crate::classroom::lesson::MultipleChoice;
use crate::ui::context::UiContext;
use nqueens_text::wrap_plain;

/// The width of the margin that holds an option's marker and number.
const LABEL_WIDTH: usize = 5;

pub struct LessonChoicesPane<'a> {
    pub ui: UiContext,
    pub lesson: &'a LessonScreen,
}

impl LessonChoicesPane<'_> {
    /// Returns the digit key of the option that is drawn on screen row `y`, while an option can be
    /// chosen.
    pub fn option_key_at(&self, area: Rect, y: u16) -> Option<char> {
        let index = self.rows(area.width).get(usize::from(y - area.y))?.0?;
        if !self.lesson.is_awaiting_choice() {
            return None;
        }
        char::from_digit(index as u32 + 1, 10)
    }

    pub fn is_answered(&self) -> bool {
        self.lesson.next_presenter_action().is_none()
    }

    /// Returns the symbol before an option, and the option's style.
    pub fn marker(&self, index: usize) -> (char, Style) {
        let theme = self.ui.theme;
        let answer = self.lesson.current_page().choice.as_ref().map(|choice| choice.answer);
        match (self.is_answered(), self.lesson.selected_option == Some(index)) {
            (true, _) if answer == Some(index) => ('✓', theme.good.bold()),
            (true, true) => ('✗', theme.bad),
            (true, false) => (' ', theme.dim),
            (false, true) => ('▶', theme.current),
            (false, false) => (' ', theme.strong),
        }
    }

    /// Returns the pane's rows, each with the index of the option that it belongs to.
    fn rows(&self, width: u16) -> Vec<(Option<usize>, Line<'static>)> {
        let page = self.lesson.current_page();
        let prefs = self.ui.prefs;
        let theme = self.ui.theme;
        let Some(MultipleChoice { options, explanation: why, .. }) = &page.choice else {
            return Vec::new();
        };
        let mut rows = vec![(None, Line::default())];
        for (index, option) in
            page.expand_code_names(options, prefs.lang, prefs.code).lines().enumerate()
        {
            let (marker, style) = self.marker(index);
            let mut label = format!("{marker} {}.", index + 1);
            for part in wrap_plain(option, usize::from(width).saturating_sub(LABEL_WIDTH)) {
                let text = format!("{:LABEL_WIDTH$}{part}", std::mem::take(&mut label));
                rows.push((Some(index), Line::styled(text, style)));
            }
        }
        if let Some(why) = why
            && self.is_answered()
        {
            let why = format!("\n{}", page.expand_code_names(why, prefs.lang, prefs.code));
            rows.extend(
                self.ui.wrap_prose(&why, theme.page, width).into_iter().map(|row| (None, row)),
            );
        }
        rows
    }
}

impl Widget for LessonChoicesPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        Text::from_iter(self.rows(area.width).into_iter().map(|(_, row)| row)).render(area, buffer);
    }
}
