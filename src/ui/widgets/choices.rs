//! The options of a page's own question, and then its answer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::app::screens::LessonScreen;
use crate::classroom::lesson::MultipleChoice;
use crate::ui::context::Context;
use nqueens_text::wrap_plain;

/// Holds a sign and a number.
const MARGIN: usize = 5;

pub struct ChoicesPane<'a> {
    pub ui: Context,
    pub lesson: &'a LessonScreen,
}

impl ChoicesPane<'_> {
    /// The number of the option that is drawn on a row of the window.
    pub fn digit_at(&self, area: Rect, y: u16) -> Option<char> {
        let index = self.rows(area.width).get(usize::from(y - area.y))?.0?;
        char::from_digit(index as u32 + 1, 10).filter(|_| self.lesson.is_choosing())
    }

    /// Each with the option that it is a part of.
    fn rows(&self, width: u16) -> Vec<(Option<usize>, Line<'static>)> {
        let (page, prefs, theme) = (self.lesson.current(), self.ui.prefs, self.ui.theme);
        let Some(MultipleChoice { options, answer, why }) = &page.choice else { return Vec::new() };
        let is_answered = self.lesson.next_beat().is_none();
        let mut rows = vec![(None, Line::default())];
        for (index, option) in page.worded(options, prefs.lang, prefs.code).lines().enumerate() {
            let (sign, style) = match (is_answered, self.lesson.picked == Some(index)) {
                (true, _) if index == *answer => ('✓', theme.good.bold()),
                (true, true) => ('✗', theme.bad),
                (true, false) => (' ', theme.dim),
                (false, true) => ('▶', theme.current),
                (false, false) => (' ', theme.strong),
            };
            let mut label = format!("{sign} {}.", index + 1);
            for part in wrap_plain(option, usize::from(width).saturating_sub(MARGIN)) {
                let text = format!("{:MARGIN$}{part}", std::mem::take(&mut label));
                rows.push((Some(index), Line::styled(text, style)));
            }
        }
        if let Some(why) = why.as_ref().filter(|_| is_answered) {
            let why = format!("\n{}", page.worded(why, prefs.lang, prefs.code));
            rows.extend(wrap_plain(&why, width.into()).into_iter().map(|row| (None, row.into())));
        }
        rows
    }
}

impl Widget for ChoicesPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        Text::from_iter(self.rows(area.width).into_iter().map(|(_, row)| row)).render(area, buffer);
    }
}
