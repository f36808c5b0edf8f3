//! The frame that all popups share, and two small popups: the go-to prompt and the result of saving
//! a picture.

use ratatui::layout::{Constraint, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use crate::ui::context::UiContext;
use crate::ui::frame::Frame;
use nqueens_text::{Message, display_width, msg};

const GOTO_SIZE: Size = Size::new(36, 3);
const MIN_SAVED_TEXT_WIDTH: usize = 56;

/// Returns the part of the window that a popup may cover, which excludes the header and the hint
/// bar.
pub fn available_area(window: Rect) -> Rect {
    window.inner(Margin::new(0, 1))
}

pub fn centred_area(size: Size, area: Rect) -> Rect {
    area.centered(Constraint::Length(size.width), Constraint::Length(size.height))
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
    frame.popup = Some(area);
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
            .max(MIN_SAVED_TEXT_WIDTH)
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
