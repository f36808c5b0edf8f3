//! The text of a lesson page, with a note on what the presenter's next key press will do.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::code::highlight_keywords;
use crate::app::screens::LessonScreen;
use crate::ui::context::UiContext;
use nqueens_text::{Message, display_width, msg, truncate_to_width, wrap_code, wrap_plain};

/// Text is wrapped at this width even in a wider pane, because longer lines are hard to read.
const MAX_TEXT_WIDTH: u16 = 110;

pub struct LessonText<'a> {
    pub ui: UiContext,
    pub lesson: &'a LessonScreen,
}

impl LessonText<'_> {
    pub fn height(&self, width: u16) -> u16 {
        1 + self.lines(width).len() as u16
    }

    /// Returns the note on what the presenter's next key press will do, and the note's style.
    pub fn next_press(&self) -> (Message, Style) {
        let theme = self.ui.theme;
        if self.lesson.has_left_script {
            (msg!("lesson.strayed"), theme.warning)
        } else if let Some(beat) = self.lesson.next_presenter_action() {
            (msg!(format!("lesson.next-{}", beat.name())), theme.accent)
        } else {
            (msg!("lesson.next-page"), theme.accent)
        }
    }

    /// Returns the page's number and the number of pages, as in `3/30`.
    pub fn place(&self) -> String {
        format!("{}/{}", self.lesson.listed_page_index() + 1, self.lesson.listed_page_count())
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let page = self.lesson.current_page();
        let prefs = self.ui.prefs;
        let theme = self.ui.theme;
        let text = page.expand_code_names(&page.text, prefs.lang, prefs.code);
        let mut lines = self.ui.wrap_prose(&text, theme.page, width.min(MAX_TEXT_WIDTH));
        let Some(exhibit) = page.code_or_table() else { return lines };
        lines.push(Line::default());
        let text = page.expand_code_names(&exhibit.text, prefs.lang, prefs.code);
        for (index, line) in text.lines().enumerate() {
            if exhibit.is_code {
                let mut is_in_comment = false;
                for part in wrap_code(line, width.into()) {
                    let start = if is_in_comment { Some(0) } else { comment_start(&part) };
                    let (code, comment) = part.split_at(start.unwrap_or(part.len()));
                    let mut row = Line::from(highlight_keywords(code, theme.strong, theme.keyword));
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

pub fn comment_start(code: &str) -> Option<usize> {
    ["# ", "// "].iter().filter_map(|marker| code.find(marker)).min()
}

impl Widget for LessonText<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let ui = self.ui;
        let screen = self.lesson;
        let title = screen.heading(screen.current_page(), ui.prefs.lang);
        let (next, style) = self.next_press();
        let place = self.place();
        let available_width = usize::from(area.width).saturating_sub(3);
        let mut progress = format!("{} · {place}", ui.format_message(&next));
        // If the title and the note about the next key press do not both fit, drop the note. Keep
        // it if the user has left the lesson's planned steps, because it then says how to return.
        if display_width(&title) + display_width(&progress) > available_width
            && !screen.has_left_script
        {
            progress = place;
        }
        let available_width = available_width.saturating_sub(display_width(&progress));
        let block = ui
            .pane_block(&truncate_to_width(&title, available_width))
            .title(ui.border_note(&progress, style));
        Paragraph::new(self.lines(area.width)).block(block).render(area, buffer);
    }
}
