//! A lesson page's text, and what the remote will do next.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::code::coloured;
use crate::app::screens::LessonScreen;
use crate::ui::context::Context;
use nqueens_text::{display_width, msg, truncate_to_width, wrap_code, wrap_plain};

/// A longer line is hard to read.
const WIDEST: u16 = 110;

pub struct LessonText<'a> {
    pub ui: Context,
    pub lesson: &'a LessonScreen,
}

impl LessonText<'_> {
    pub fn height(&self, width: u16) -> u16 {
        1 + self.lines(width).len() as u16
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let (page, prefs, theme) = (self.lesson.current(), self.ui.prefs, self.ui.theme);
        let text = page.worded(&page.text, prefs.lang, prefs.code);
        let mut lines =
            Vec::from_iter(wrap_plain(&text, width.min(WIDEST).into()).into_iter().map(Line::from));
        let Some(exhibit) = page.exhibit() else { return lines };
        lines.push(Line::default());
        let text = page.worded(&exhibit.text, prefs.lang, prefs.code);
        for (index, line) in text.lines().enumerate() {
            if exhibit.is_code {
                let mut is_in_comment = false;
                for part in wrap_code(line, width.into()) {
                    let comment = ["# ", "// "].iter().filter_map(|sign| part.find(sign)).min();
                    let start = if is_in_comment { Some(0) } else { comment };
                    let (code, comment) = part.split_at(start.unwrap_or(part.len()));
                    let mut row = Line::from(coloured(code, theme.strong, theme.keyword));
                    row.push_span(Span::styled(comment.to_owned(), theme.accent));
                    lines.push(row);
                    is_in_comment = start.is_some();
                }
            } else {
                let style = if index == 0 { theme.accent } else { theme.strong };
                lines.extend(
                    wrap_plain(line, width.into()).into_iter().map(|row| Line::styled(row, style)),
                );
            }
        }
        lines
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
        if display_width(&title) + display_width(&place) > room && !screen.strayed {
            place = format!("{}/{count}", screen.page + 1);
        }
        let room = room.saturating_sub(display_width(&place));
        let block = ui.pane(&truncate_to_width(&title, room)).title(ui.aside(&place, style));
        Paragraph::new(self.lines(area.width)).block(block).render(area, buffer);
    }
}
