//! A lesson page's text, and what the remote will do next.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::{Paragraph, Widget};

use crate::app::screens::LessonScreen;
use crate::text::{fitted, msg, width, wrap_plain};
use crate::ui::context::Context;

pub struct LessonText<'a> {
    pub ui: Context,
    pub lesson: &'a LessonScreen,
}

impl LessonText<'_> {
    pub fn height(&self, width: u16) -> u16 {
        if self.lesson.is_printed { 0 } else { 1 + self.lines(width).len() as u16 }
    }

    fn lines(&self, width: u16) -> Vec<String> {
        let (page, prefs) = (self.lesson.current(), self.ui.prefs);
        wrap_plain(&page.worded(&page.text, prefs.lang, prefs.code), width.into())
    }
}

impl Widget for LessonText<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (ui, screen) = (self.ui, self.lesson);
        let number = screen.number.map(|number| format!("{}. ", number + 1)).unwrap_or_default();
        let title = screen.lesson.heading.title.get(ui.prefs.lang).replace('\n', " ");
        let (next, style) = if screen.strayed {
            (msg!("lesson.strayed"), ui.theme.warning)
        } else if let Some(beat) = screen.next_beat() {
            (msg!(format!("lesson.next-{}", beat.name())), ui.theme.accent)
        } else {
            (msg!("lesson.next-page"), ui.theme.accent)
        };
        let (title, count) = (format!("{number}{title}"), screen.lesson.pages.len());
        let room = usize::from(area.width).saturating_sub(3);
        let mut place = format!("{} · {}/{count}", ui.say(&next), screen.page + 1);
        // The way back to the script matters more than the title does.
        if width(&title) + width(&place) > room && !screen.strayed {
            place = format!("{}/{count}", screen.page + 1);
        }
        let room = room.saturating_sub(width(&place));
        let block = ui.pane(&fitted(&title, room)).title(ui.aside(&place, style));
        Paragraph::new(Text::from_iter(self.lines(area.width))).block(block).render(area, buffer);
    }
}
