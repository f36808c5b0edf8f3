//! The frames that popups share, and three small popups: the go-to prompt, the result of saving a
//! picture, and the question before a quiz's answers are discarded.

use std::ops::Range;

use ratatui::layout::{Constraint, Margin, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use crate::ui::scroll::visible_range;
use nqueens_text::{Message, display_width, msg};

const GOTO_SIZE: Size = Size::new(36, 3);
const MESSAGE_WIDTH: usize = 56;

/// Returns the part of the window that a popup may cover, which excludes the header and the hint
/// bar.
pub fn available_area(window: Rect) -> Rect {
    window.inner(Margin::new(0, 1))
}

fn centred_area(size: Size, area: Rect) -> Rect {
    area.centered(Constraint::Length(size.width), Constraint::Length(size.height))
}

/// A popup that shows a list with one row for each entry, and scrolls to the selected entry.
pub struct ListPopup {
    pub width: u16,
    pub count: usize,
    pub selected: usize,
}

impl ListPopup {
    fn size(&self) -> Size {
        Size::new(self.width, self.count as u16 + 2)
    }

    /// Returns the index of the entry that is drawn at a screen position.
    pub fn entry_at(&self, area: Rect, at: Position) -> Option<usize> {
        let inner = centred_area(self.size(), area).inner(Margin::new(1, 1));
        if !inner.contains(at) {
            return None;
        }
        visible_range(self.count, inner.height.into(), self.selected).nth((at.y - inner.y).into())
    }

    /// Draws the popup without its entries. Returns their area and the range of them that fits. The
    /// border says how many more entries there are above and below.
    pub fn draw_frame(
        &self,
        ui: UiContext,
        title: &str,
        area: Rect,
        frame: &mut Frame,
    ) -> (Rect, Range<usize>) {
        let inner = draw_empty_popup(ui, title, "", self.size(), area, frame);
        let visible = visible_range(self.count, inner.height.into(), self.selected);
        let ends =
            [('↑', visible.start, inner.y - 1), ('↓', self.count - visible.end, inner.bottom())];
        for (arrow, count, y) in ends {
            if count > 0 {
                let more = ui.format_message(&msg!("pane.more", count = count));
                Span::styled(format!(" {arrow} {more} "), ui.theme.accent)
                    .into_right_aligned_line()
                    .render(Rect { y, height: 1, ..inner }, &mut frame.buffer);
            }
        }
        (inner, visible)
    }
}

/// Draws an empty popup in the centre of `area`, and returns the area inside its border.
pub fn draw_empty_popup(
    ui: UiContext,
    title: &str,
    footnote: &str,
    size: Size,
    area: Rect,
    frame: &mut Frame,
) -> Rect {
    let area = centred_area(size, area);
    frame.hide_pictures_in(area);
    let buffer = &mut frame.buffer;
    // A double-width character just left of the popup would overlap the border.
    for y in area.top()..area.bottom() {
        let outside = area.x.checked_sub(1).and_then(|x| buffer.cell_mut((x, y)));
        if let Some(cell) = outside.filter(|cell| display_width(cell.symbol()) > 1) {
            cell.set_char(' ');
        }
    }
    let label = |text: &str, style| {
        if text.is_empty() {
            Line::default()
        } else {
            Line::styled(format!(" {text} "), ui.border_text_style(style))
        }
    };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(ui.theme.dim)
        .style(ui.theme.page)
        .padding(Padding::horizontal(1))
        .title(label(title, ui.theme.strong))
        .title_bottom(label(footnote, ui.theme.dim).right_aligned());
    let inner = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inner
}

/// The popup that asks for the number of a step or a test to go to.
pub struct GotoPopup<'a> {
    pub ui: UiContext,
    pub title: &'static str,
    pub digits: &'a str,
    pub last: Option<u64>,
}

impl GotoPopup<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let range = self
            .last
            .map(|last| ui.format_message(&msg!("pane.goto-range", last = last)))
            .unwrap_or_default();
        let inner = draw_empty_popup(ui, ui.translate(self.title), &range, GOTO_SIZE, area, frame);
        Line::from(vec![
            Span::styled(self.digits, ui.theme.strong),
            Span::styled("_", ui.theme.accent),
        ])
        .render(inner, &mut frame.buffer);
    }
}

/// The popup that reports the result of saving a picture, with the command that reopens the same
/// step.
pub struct PictureSavedPopup<'a> {
    pub ui: UiContext,
    pub outcome: &'a Message,
    pub command: String,
}

impl PictureSavedPopup<'_> {
    pub fn draw(self, area: Rect, frame: &mut Frame) {
        let ui = self.ui;
        let columns = display_width(&self.command)
            .max(MESSAGE_WIDTH)
            .min(area.width.saturating_sub(4).into()) as u16;
        let mut lines = ui.wrap_message(self.outcome, ui.theme.strong, columns);
        lines.push(Line::default());
        lines.extend(ui.wrap_message(&msg!("notice.reopen"), ui.theme.page, columns));
        lines.extend(ui.wrap_message(
            &msg!("word.plain", text = self.command),
            ui.theme.accent,
            columns,
        ));
        let inner = draw_empty_popup(
            ui,
            "",
            "",
            Size::new(columns + 4, lines.len() as u16 + 2),
            area,
            frame,
        );
        Paragraph::new(lines).render(inner, &mut frame.buffer);
    }
}

pub fn draw_discard_question(ui: UiContext, answers: usize, area: Rect, frame: &mut Frame) {
    let columns = (MESSAGE_WIDTH as u16).min(area.width.saturating_sub(4));
    let lines = ui.wrap_message(&msg!("quiz.discard", count = answers), ui.theme.strong, columns);
    let size = Size::new(columns + 4, lines.len() as u16 + 2);
    let inner = draw_empty_popup(ui, "", "", size, area, frame);
    Paragraph::new(lines).render(inner, &mut frame.buffer);
}
